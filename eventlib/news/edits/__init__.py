"""Take a user's corrections to stories and incidents, and keep them when articles are added."""
