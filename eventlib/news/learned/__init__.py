"""Our learned methods for the two papers' tasks."""
