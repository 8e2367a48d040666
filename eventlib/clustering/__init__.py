"""Group the sentences of one article by event."""
