"""What release 0.1.0's notebooks on the learned clusterer call."""
