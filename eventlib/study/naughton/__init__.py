"""What the notebooks on Naughton's paper share."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {
        "agreement": "VOTES disagreements two_labellings votes",
        "plots": "gain_by_ratio ranked_losses",
        "label_models": "alergia choose_alpha label_strings likelihood_ratio ngram",
        "labelling": "ADJACENCY corpus_statistics label_counts outlet_differences "
        "unbroken_pair_share",
        "order_controls": "event_by_event score_strings shuffled",
        "published": "published",
        "walkthrough": "walkthrough",
    },
)
