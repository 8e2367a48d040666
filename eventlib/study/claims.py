"""A paper's claim, and the rule that turns intervals into a verdict."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from eventlib.study.effects import estimates, widened
from eventlib.study.wording import labels, listing, series

STATED = Path(__file__).parents[1] / "data" / "claims"
MEANINGS = {
    "supported": "some conditions are for it, and none is against it or smaller",
    "mixed": "some conditions are for it, and some are against it or smaller",
    "contradicted": "no condition is for it, and some are against it",
    "not supported": "no condition is for or against it, and some are smaller",
    "inconclusive": "every condition is open",
    "not testable": "no data bears on it",
}
SUPPORTED, MIXED, CONTRADICTED, NOT_SUPPORTED, INCONCLUSIVE, NOT_TESTABLE = VERDICTS = (*MEANINGS,)
# From the weakest result to the strongest.
SIDES = {
    "against": "against the claim",
    "smaller": "for a smaller effect or none",
    "open": "open",
    "for": "for the claim",
}
KINDS = ("claim", "question", "misprint")
ZERO = 1e-9
# A verdict is stated only if this share of the seeds gives it: 8 of 10.
SEEDS_NEEDED = 0.8


@dataclass(frozen=True)
class Claim:
    """One row of claims.csv. ``effect`` says what was measured, ``evidence`` names an exhibit.

    Each of ``conditions`` has its name, its estimate with the widened interval, and its side.
    ``kind`` tells an author's claim from a question of ours and from a misprint. ``summary`` is
    ``ours`` without its list of numbers. ``rests_on`` follows the verdict, as in "on GVC", if one
    corpus alone decides it. ``other_seeds`` counts the seeds that give the verdict, and an
    ``unsteady`` claim is inconclusive because too few do.
    """

    id: str
    paper: str
    claim: str
    published: str
    ours: str
    verdict: str
    effect: str
    evidence: str
    conditions: list[dict[str, Any]] = field(default_factory=list, compare=False)
    kind: str = "claim"
    summary: str = ""
    rests_on: str = ""
    other_seeds: str = ""
    unsteady: bool = False


def conditions(effects: pd.DataFrame, by: Sequence[str] = ()) -> pd.DataFrame:
    """A row for each condition, with its interval widened for their number, and its ``side``.

    The side is "for" if the interval lies above zero, and "against" if below. It is "smaller" if
    the interval lies below the column ``published``, or if the effect is exactly zero in every
    resample. Otherwise it is "open". Rows with no interval are left out.

    Each row is a condition, unless ``by`` is given. Rows that agree in those columns are then one
    condition against several rivals, and the weakest of them stands for it.
    """
    known = effects.dropna(subset="low")
    count = len(known.drop_duplicates(list(by))) if by else len(known)
    judged = widened(known, count)
    low, high = judged["low"], judged["high"]
    tests = [
        ("smaller", (low.abs() < ZERO) & (high.abs() < ZERO)),
        ("for", low > 0),
        ("against", high < 0),
        ("smaller", high < judged.get("published", np.nan)),
    ]
    sides = np.select([holds for _, holds in tests], [side for side, _ in tests], "open")
    judged = judged.assign(side=sides)
    return _weakest(judged, by) if by else judged


def _weakest(judged: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    condition = judged.groupby(list(by), sort=False, dropna=False).ngroup()
    strength = judged["side"].map(list(SIDES).index)
    order = np.lexsort([judged["low"], strength, condition])
    return judged.iloc[order].drop_duplicates(list(by))


def verdict(sides: Iterable[str]) -> str:
    """The verdict that follows from the sides of a claim's conditions.

    >>> verdict(["for", "open"]), verdict(["for", "smaller"]), verdict(["open"])
    ('supported', 'mixed', 'inconclusive')
    """
    seen = set(sides)
    if "for" in seen:
        return MIXED if seen & {"against", "smaller"} else SUPPORTED
    order = {"against": CONTRADICTED, "smaller": NOT_SUPPORTED, "open": INCONCLUSIVE}
    return next((order[side] for side in order if side in seen), NOT_TESTABLE)


def claim(
    id: str,
    effects: pd.DataFrame,
    effect: str,
    *,
    evidence: str,
    by: Sequence[str] = ("corpus",),
    rivals: str = "",
    repeats: pd.DataFrame | None = None,
    spec: str = "+z.3f",
    ours: str = "",
    text: str = "",
) -> Claim:
    """Judge a claim by its ``effects``, which it says are above zero. Give it to ``Results.judge``.

    ``effect`` says in words what was measured, and ``evidence`` names the exhibit that shows it.
    The columns ``by`` name a condition, which has one row. If the claim is that one thing beats
    several, a condition has a row for each, and ``rivals`` is the column that names them.
    ``repeats`` holds the same effects under each seed alone, from :func:`across_seeds`. Unless 8
    in 10 of those seeds give the verdict too, the claim is inconclusive.

    The papers' claims are worded in data/claims; one of your own needs a ``text``. ``ours``
    replaces the sentences that sum up the result.
    """
    effects = effects.reset_index(drop=True)
    within = by if rivals else ()
    judged = conditions(effects, within)
    found = verdict(judged["side"])
    names = labels(judged, by)
    rows = [
        {"name": name, "estimate": f"{estimate:{spec}}", "side": side}
        for name, estimate, side in zip(names, estimates(judged), judged["side"], strict=True)
    ]
    if rivals:
        rows = [row | {"rival": str(r)} for row, r in zip(rows, judged[rivals], strict=True)]

    summary = ours or _summary(rows)
    if rows and not ours:
        shown = effects.loc[judged.index] if rivals else effects
        measured = listing(shown, spec, [*by, rivals] if rivals else by)
        which = ", and give each condition's weakest result" if rivals else ""
        ours = f"{summary} We measured {effect}{which}: {measured}."

    other_seeds, unsteady = "", False
    if rows and repeats is not None and len(repeats):
        by_seed = Counter(
            verdict(conditions(own, within)["side"]) for _, own in repeats.groupby("seed")
        )
        unsteady = found != INCONCLUSIVE and by_seed[found] < SEEDS_NEEDED * by_seed.total()
        other_seeds = _votes_of_seeds(by_seed, found, unsteady)

    return Claim(
        id=id,
        **_stated().get(id, {"paper": "ours", "claim": text, "published": "", "kind": "question"}),
        ours=ours or summary,
        verdict=INCONCLUSIVE if unsteady else found,
        effect=effect,
        evidence=evidence,
        conditions=rows,
        summary=summary,
        rests_on="" if unsteady else _rests_on(judged, found),
        other_seeds=other_seeds,
        unsteady=unsteady,
    )


def _votes_of_seeds(by_seed: Counter[str], found: str, unsteady: bool) -> str:
    seeds = by_seed.total()
    if by_seed[found] == seeds:
        return f"Every seed gives this verdict ({seeds} of {seeds})."
    votes = series(f"“{given}” under {count}" for given, count in by_seed.most_common())
    counted = f"Of {seeds} seeds, each taken alone, the verdict is {votes}."
    return f"{counted} That is too few to state “{found}”." if unsteady else counted


def _rests_on(judged: pd.DataFrame, found: str) -> str:
    """The words that follow a verdict if one corpus alone decides it, or decides half of it."""
    if "corpus" not in judged or judged.empty:
        return ""

    def only_corpus(*sides: str) -> str:
        names = set(labels(judged[judged["side"].isin(sides)]))
        return names.pop() if len(names) == 1 else ""

    if found != MIXED:
        deciding = {SUPPORTED: "for", CONTRADICTED: "against", NOT_SUPPORTED: "smaller"}
        name = only_corpus(deciding.get(found, "open"))
        return name and f"on {name}"
    halves = {"holds": only_corpus("for"), "fails": only_corpus("against", "smaller")}
    said = [f"{verb} only on {name}" for verb, name in halves.items() if name]
    return f"({series(said)})" if said else ""


def _summary(rows: list[dict[str, Any]]) -> str:
    if not rows:
        return "The corpus has no cases that bear on it."
    sentences = []
    for side in ("for", "against", "smaller", "open"):
        if names := [row["name"] for row in rows if row["side"] == side]:
            sentences.append(f"On {series(names)}, the evidence is {SIDES[side]}.")
    return " ".join(sentences)


@cache
def _stated() -> dict[str, dict[str, Any]]:
    """Each claim's wording, by its id."""
    stated = {}
    for path in sorted(STATED.glob("*.toml")):
        for id, entry in tomllib.loads(path.read_text(encoding="utf-8")).items():
            if entry.get("kind", "claim") not in KINDS:
                raise ValueError(f"{path.name}: the kind of {id} must be one of {KINDS}")
            stated[id] = {"paper": path.stem, **entry}
    return stated
