"""What a study needs: load cases, run methods, compare them, plot, claim and record.

The names in ``__all__`` are public, and docs/study.md shows them at work. Each loads on first use.
"""

from importlib import import_module
from typing import Any

_HOME_OF = {
    # Load
    "load_articles": "labelled_corpora.labelled_corpora",
    "load_extracts": "extract_sets.extract_sets",
    "check_usable": "corpus_choice.check_usable",
    "prepare_cases": "zhang.cases.prepare",
    # The papers' methods
    "mdi": "naughton.label_models.mdi",
    "weighted_by": "naughton.label_models.weighted_by",
    "peer": "zhang.cases.peer",
    "position": "zhang.cases.position",
    # Run
    "trials": "runners.trials",
    "Trial": "runners.Trial",
    "growing_trials": "runners.growing_trials",
    "cosines_of": "runners.cosines_of",
    "labellings": "people.labellings",
    "people_scores": "people.people_scores",
    "with_people": "people.with_people",
    "stack": "zhang.effects.stack",
    "score_at_oracle_k": "runners.score_at_oracle_k",
    "score_clusterers": "runners.score_clusterers",
    "event_scores": "runners.event_scores",
    "score_orderers": "runners.score_orderers",
    # Compare
    "effects_of": "effects.effects_of",
    "by_corpus": "zhang.conditions.by_corpus",
    "select": "effects.select",
    "Pooled": "effects.Pooled",
    "POOLED_F1": "effects.POOLED_F1",
    "across_seeds": "seeds.across_seeds",
    # Plot and tabulate
    "interval_plot": "style.interval_plot",
    "curve_plot": "style.curve_plot",
    "show_effects": "zhang.showing.show_effects",
    "panels": "style.panels",
    "view": "wording.view",
    "as_table1": "paper_tables.as_table1",
    "as_table3": "paper_tables.as_table3",
    # Claim and record
    "conditions": "claims.conditions",
    "verdict": "claims.verdict",
    "claim": "claims.claim",
    "Results": "results.Results",
}
__all__ = sorted([*_HOME_OF, "wording"])


def __getattr__(name: str) -> Any:
    if name == "wording":
        return import_module("eventlib.study.wording")
    if name not in _HOME_OF:
        raise AttributeError(f"module 'eventlib.study' has no attribute {name!r}")
    module, _, attribute = _HOME_OF[name].rpartition(".")
    return getattr(import_module(f"eventlib.study.{module}"), attribute)


def __dir__() -> list[str]:
    return __all__
