"""The replication of Zhang, Li and Lu (2010): experiments, their exhibits, claims and tuning."""
