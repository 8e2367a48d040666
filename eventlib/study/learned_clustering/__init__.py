"""What notebooks 9 and 14 share, and the names that the released notebook 9 uses."""
