"""The replication of Naughton 2007."""
