"""How the learned clusterer compares with Naughton's method."""
