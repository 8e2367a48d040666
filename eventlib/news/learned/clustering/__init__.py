"""The learned clusterer, which needs neither gold labels nor k at run time.

A lexicon finds the words that report an event. From its evidence one logistic model gives each
sentence's chance of reporting an event, and another each pair's chance of reporting the same one.
Average link joins pairs for as long as that raises the expected pairwise F1, and
sentences with clearly different dates are parted.
"""

from eventlib.news.learned.clustering.fit import fit_model
from eventlib.news.learned.clustering.model import ClusterModel

__all__ = ["ClusterModel", "fit_model"]
