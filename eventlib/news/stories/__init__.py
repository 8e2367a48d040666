"""From many articles to what happened: stories, their events, dates and summaries."""
