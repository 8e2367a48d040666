"""What the notebooks on our own methods share."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {
        "bundled_models": "articles_of story_model",
        "clustering": "B_CUBED_F1 bundled_clusterers calibration error_kinds fit_clusterer "
        "has_keyword",
        "lexrank": "by_lexrank",
        "ordering": "inversions learned_orderer",
    },
)
