"""Every format yields rows, and one step turns rows into articles or extracts."""
