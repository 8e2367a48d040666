"""Fit and score the judge behind `incidents`: its labels, its heads and its confidence."""

from eventlib.lazy import exports

__all__, __getattr__ = exports(
    __name__, {"gold": "conflict_gold", "scoring": "count_cases judge_without measure table_of"}
)
