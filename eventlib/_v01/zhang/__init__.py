"""What release 0.1.0's notebooks on Zhang, Li and Lu's method call."""
