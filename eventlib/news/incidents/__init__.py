"""From reports of violence and accidents to a table of incidents: when, where and how many."""
