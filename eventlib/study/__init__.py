"""What a study needs: load cases, run methods, compare them, plot, claim and record."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__,
    {
        "loading": "load_articles load_extracts",
        "corpus_choice": "check_usable",
        "naughton.label_models": "mdi weighted_by",
        "zhang.cases": "peer position prepare_cases",
        "runners": "Trial across_seeds cosines_of event_scores growing_trials score_at_oracle_k "
        "score_clusterers score_orderers trials",
        "people": "labellings people_scores with_people",
        "effects": "POOLED_F1 Pooled effects_of select stack",
        "zhang.conditions": "by_corpus",
        "style": "curve_plot interval_plot legend_below panels",
        "exhibits": "show_effects",
        "paper_tables": "as_table1 as_table3",
        "claims": "claim conditions verdict",
        "results": "Results",
        "wording": "view wording",
    },
)


def __dir__() -> list[str]:
    return __all__
