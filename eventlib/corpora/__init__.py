"""Public corpora, the bundled sample and users' files."""
