"""The learned clusterer, which needs neither gold labels nor k at run time.

A lexicon finds the words that report an event. From its evidence one logistic model gives each
sentence's chance of reporting an event, and another each pair's chance of reporting the same one.
Average link joins pairs for as long as that raises the expected pairwise F1, and
sentences with clearly different dates are parted.

These choices rest on informal comparisons, which no result file holds:

- The pair model is linear, because boosted trees do no better.
- There is no sentence encoder. It gains little, for many times the running time.
- ``news`` does not learn from MUC, GVC or CASIE, because it then misses far more of the events of
  business and sport. ``attack`` learns from MUC alone, because GVC's incidents add nothing there.
- Even with ten articles, a model does better with its own lexicon than with its main triggers as
  keywords, and ``news`` is a better start than a model fitted to small samples of other corpora.
"""

from eventlib.news.learned.clustering.fit import fit_model
from eventlib.news.learned.clustering.model import ClusterModel

__all__ = ["ClusterModel", "fit_model"]
