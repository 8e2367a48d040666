"""What release 0.1.0's notebooks on Naughton's method call."""
