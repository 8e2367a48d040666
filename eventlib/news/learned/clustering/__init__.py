"""The learned clusterer, which needs neither gold labels nor k at run time.

A lexicon finds the words that report an event. From its evidence one logistic model gives each
sentence's chance of reporting an event, and another each pair's chance of reporting the same one.
Average link joins pairs for as long as that raises the expected pairwise F1, and
sentences with clearly different dates are parted.
"""

from typing import TYPE_CHECKING, Any

from eventlib.news.learned.clustering.model import ClusterModel

if TYPE_CHECKING:
    from eventlib.news.learned.clustering.fit import fit_model

__all__ = ["ClusterModel", "fit_model"]


def __getattr__(name: str) -> Any:
    """Using a model must not load the optimiser that fits one."""
    if name != "fit_model":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from eventlib.news.learned.clustering.fit import fit_model

    return fit_model
