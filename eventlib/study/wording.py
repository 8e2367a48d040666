"""Phrases and views made from tables of effects, so that no caption can contradict its numbers.

"Clearly" has one meaning: the interval excludes zero, once it is widened for the number of
comparisons that the sentence counts. That is the test that the verdicts use.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from eventlib.metrics.significance import Estimate, stars
from eventlib.study.effects import estimates, stack_measures, widened

NAMES = {"casie": "CASIE", "gvc": "GVC", "muc": "MUC", "ceo": "CEO", "spark": "SPARK"}
NAMES |= {"ecbplus": "ECB+", "storyline": "EventStoryLine", "tau": "τ", "ac": "AC", "f1": "F1"}
NAMES |= {"pooled_f1": "pooled F1", "backgrounds": "Backgrounds", "conflict": "Conflict"}
NAMES |= {"mediqa": "MEDIQA-MAS", "cstnews": "CSTNews"}


def named(table: pd.DataFrame) -> pd.DataFrame:
    """The table with corpora and measures spelt as in prose."""
    lengths = {
        f"{name}-{words}": f"{NAMES[name]}-{words}" for name in NAMES for words in (200, 400)
    }
    return table.replace({"corpus": NAMES | lengths, "measure": NAMES})


def series(parts: Iterable[str]) -> str:
    """The parts as a list in prose.

    >>> series("abc"), series("a")
    ('a, b and c', 'a')
    """
    *most, last = list(parts) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def labels(effects: pd.DataFrame, by: Sequence[str] = ("corpus",)) -> list[str]:
    """Each row's first ``by`` column, with the others in brackets."""
    rows = named(effects)[list(by)].astype(str).to_numpy()
    return [f"{first} ({', '.join(rest)})" if rest else first for first, *rest in rows]


def listing(effects: pd.DataFrame, spec: str = "+z.3f", by: Sequence[str] = ("corpus",)) -> str:
    """Every estimate with its interval. For a finding, prefer :func:`comparison`.

    >>> listing(pd.DataFrame({"corpus": ["gvc"], "value": 2, "low": 1, "high": 3}), "g")
    '2 [1, 3] on GVC'
    """
    pairs = zip(estimates(effects), labels(effects, by), strict=True)
    return series(f"{estimate:{spec}} on {label}" for estimate, label in pairs)


def clear(effects: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows that are clearly above zero, and those that are clearly below."""
    # The rows that conditions() gives are widened already.
    judged = effects if "side" in effects else widened(effects)
    return judged[judged["low"] > 0], judged[judged["high"] < 0]


def amount(effects: pd.DataFrame, spec: str = "z.2f") -> str:
    """One row's value with its interval in words, or the range of several rows' values.

    >>> amount(pd.DataFrame({"value": [0.02], "low": [-0.04], "high": [0.08]}))
    '0.02, with an interval from -0.04 to 0.08'
    """
    if len(effects) != 1 or effects["low"].isna().all():
        return span(effects["value"].dropna(), spec)
    value, low, high = estimates(effects)[0].texts(spec)
    return f"{value}, with an interval from {low} to {high}"


def comparison(
    gains: pd.DataFrame,
    method: str,
    rival: str,
    measure: str = "",
    *,
    by: Sequence[str] = ("corpus",),
    spec: str = "z.2f",
) -> str:
    """Whole sentences on how ``method`` does against ``rival``: the meaning, then one number.

    ``gains`` has a row for each corpus, or for each value of ``by``. With no ``measure`` to name,
    the number is left out.

    >>> gains = pd.DataFrame({"corpus": ["gvc"], "value": [0.2], "low": [0.1], "high": [0.3]})
    >>> print(comparison(gains, "the model", "chance", "F1").replace(" (", "\\n("))
    On GVC, the model does clearly better than chance
    (a gain in F1 of 0.20, with an interval from 0.10 to 0.30).
    """
    known = gains.dropna(subset="low").reset_index(drop=True)
    if known.empty:
        return f"There are too few cases to compare {method} with {rival}."
    better, worse = (known.loc[rows.index] for rows in clear(known))
    losses = worse.assign(value=-worse["value"], low=-worse["high"], high=-worse["low"])
    unclear = known.drop([*better.index, *worse.index])
    if len(unclear) == 1 and not (unclear["low"].item() <= 0 <= unclear["high"].item()):
        # Only the widened interval includes zero, so the plain one would belie the sentence.
        unclear = unclear.assign(low=float("nan"))
    unclear_noun = "change" if (unclear["value"] < 0).any() else "gain"
    outcomes = [
        (better, "does clearly better", "than", "gain"),
        (losses, "does clearly worse", "than", "loss"),
        (unclear, "is not clearly different", "from", unclear_noun),
    ]
    sentences: list[str] = []
    for rows, verb, link, noun in outcomes:
        if rows.empty:
            continue
        meaning = f"it {verb}" if sentences else f"{method} {verb} {link} {rival}"
        number = f" (a {noun} in {measure} of {amount(rows, spec)})" if measure else ""
        sentences.append(f"On {series(labels(rows, by))}, {meaning}{number}.")
    return " ".join(sentences)


def tally(effects: pd.DataFrame) -> str:
    """How many of some differences are clear: "clearly higher in 2 and clearly lower in 1 of 8"."""
    counts = zip(("higher", "lower"), map(len, clear(effects)), strict=True)
    found = [f"clearly {side} in {count}" for side, count in counts if count]
    return f"{series(found or ['clearly different in none'])} of {len(effects)}"


def starred(tests: pd.DataFrame) -> str:
    """How many differences have a star in :func:`view`, and on which side of zero they lie.

    >>> starred(pd.DataFrame({"value": [0.1, -0.2, 0.3], "p_holm": [0.01, 0.04, 0.2]}))
    'starred as higher in 1 and as lower in 1 of 3'
    """
    marked = tests.loc[tests["p_holm"].map(stars) != "", "value"]
    counts = {"higher": (marked > 0).sum(), "lower": (marked < 0).sum()}
    found = [f"as {side} in {count}" for side, count in counts.items() if count]
    return f"starred {series(found or ['in none'])} of {len(tests)}"


def compares(effects: pd.DataFrame) -> str:
    """The verb for a method, from its gains over another on each corpus."""
    higher, lower = clear(effects)
    if len(higher) == len(effects):
        return "beats"
    return "loses to" if len(lower) == len(effects) else "does not consistently beat"


def under_seeds(repeats: pd.DataFrame, finding: str, what: str = "finding") -> str:
    """Whether ``finding`` is also that of each seed in a table from :func:`across_seeds`.

    >>> under_seeds(pd.DataFrame({"seed": [1, 2], "finding": ["mixed", "mixed"]}), "mixed")
    'The finding is the same under seeds 1 and 2.'
    """
    found = dict(zip(repeats["seed"], repeats["finding"], strict=True))
    if not found:
        return f"The {what} was not checked under other seeds."
    seeds_of: dict[str, list[Any]] = {}
    for seed, own in found.items():
        seeds_of.setdefault(own, []).append(seed)
    if list(seeds_of) == [finding]:
        return f"The {what} is the same under {_seeds(list(found))}."
    others = [
        f"under {_seeds(seeds)} it is “{str(other).rstrip('.')}”"
        for other, seeds in seeds_of.items()
        if other != finding
    ]
    return f"The {what} does not hold under every seed: {series(others)}."


def _seeds(seeds: list[Any]) -> str:
    return f"{'seeds' if len(seeds) > 1 else 'seed'} {series(map(str, seeds))}"


def span(values: Iterable[float], spec: str = "g") -> str:
    """The range of some values.

    >>> span([3, 1, 2]), span([1, 1])
    ('1 to 3', '1')
    """
    if not (listed := sorted(values)):
        return "(no case)"
    low, high = (Estimate(end, end, end).texts(spec)[0] for end in (listed[0], listed[-1]))
    return low if low == high else f"{low} to {high}"


def view(
    effects: pd.DataFrame, rows: Sequence[str], across: str = "corpus", spec: str = "z.3f"
) -> pd.DataFrame:
    """A table to read: each estimate with its interval, and with stars where it has ``p_holm``.

    It also takes what ``compare_orderers`` and ``compare_clusterers`` give, with every measure.
    """
    if "value" not in effects:
        effects = named(stack_measures(effects))
        if across in rows:
            across = "measure"
        elif "measure" not in (*rows, across):
            effects[across] = effects[across].astype(str) + " " + effects["measure"]
    marks = effects["p_holm"].map(stars) if "p_holm" in effects else [""] * len(effects)
    cells = [f"{e:{spec}}{mark}" for e, mark in zip(estimates(effects), marks, strict=True)]
    table = named(effects).assign(cell=cells)
    table[list(rows)] = table.reindex(columns=rows).astype(object).fillna("")
    order = table[list(rows)].drop_duplicates()
    wide = table.pivot(index=list(rows), columns=across, values="cell")[table[across].unique()]
    return order.merge(wide.rename_axis(columns=None).reset_index())
