"""What the command line, Python callers and the notebook all run. Importing it loads no model."""

from eventlib.news.commands.clustering import cluster
from eventlib.news.commands.ordering import order
from eventlib.news.commands.scoring import score
from eventlib.news.commands.training import train

__all__ = ["cluster", "order", "score", "train"]
