"""What the command line, Python callers and the notebook all run. Importing it loads no model."""

from eventlib.tasks.clustering import cluster
from eventlib.tasks.ordering import order
from eventlib.tasks.scoring import score
from eventlib.tasks.training import train

__all__ = ["cluster", "order", "score", "train"]
