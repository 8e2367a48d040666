"""What the command line, Python callers and the notebook all run. Importing it loads no model."""

from eventlib.tasks.clustering import cluster, train
from eventlib.tasks.ordering import order
from eventlib.tasks.scoring import score

__all__ = ["cluster", "order", "score", "train"]
