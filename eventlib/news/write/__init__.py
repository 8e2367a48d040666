"""Results as files, as a page and in the terminal."""
