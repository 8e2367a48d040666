"""Our learned methods for the two papers' tasks."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {
        "clustering.fit": "fit_model",
        "clustering.model": "ClusterModel",
        "ordering.model": "bundled_orderer",
    },
)
