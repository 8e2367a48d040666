"""Results as files, as a page and in the terminal. Everything here is made from records."""
