"""The replication study: experiments that return DataFrames, their plots, claims and the report."""
