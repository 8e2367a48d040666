"""Zhang, Li and Lu's method: order an extract by its events, in two layers of clusters."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {
        "baselines": "by_position chronologically",
        "events": "Event mark_sentence",
        "lexicon": "Entity wordnet_relations",
        "mixtures": "gaussian_mixtures k_means",
        "similarity": "event_similarity measure_overlaps",
        "tuned": "default_settings",
    },
)
