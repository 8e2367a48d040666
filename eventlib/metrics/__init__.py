"""Scores, agreement, oracles, splits and intervals."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {
        "agreement": "kappa_of_totals",
        "oracles": "best_threshold in_setting oracle_cuts_of_merges with_sentences",
        "orders": "average_continuity kendall_tau",
        "pairs": "PairCounts count_events count_pairs pairwise_f1",
        "splits": "assign_folds split_articles",
        "stories": "count_links count_story_pairs is_development share_covered within_words",
    },
)
