"""What Zhang, Li and Lu claim, each put as effects that should lie above zero."""

from collections.abc import Sequence

import pandas as pd

from eventlib.study.claims import Claim, judge
from eventlib.study.zhang import density, parts, published
from eventlib.study.zhang.cases import Case
from eventlib.study.zhang.effects import (
    difference,
    estimates,
    length_effects,
    listing,
    mean_effects,
    stack,
    tally,
)
from eventlib.study.zhang.table3 import PeerScores, mean_scores

EVENT_SHARE = 0.7
PEER_CONTRASTS = {
    "Z2": ("Events order sentences better than entities do.", "D", "C"),
    "Z3": ("LSA helps at the event layer.", "H", "G"),
    "Z4": ("LSA helps at the sentence layer as well.", "I", "H"),
    "Z5": ("Topic continuity helps.", "G", "E"),
}
LENGTH_CONTRASTS = {
    "Z6": ("The time penalty matters more for long extracts.", "G", "F"),
    "Z7": ("The full model's advantage grows with the length of the extract.", "I", "B"),
}
BOTH_KINDS = "EFGHI"
BOTH_KINDS_LABEL = "mean of E to I less B"


def _claim(
    id: str, claim: str, theirs: str, effect: str, effects: pd.DataFrame, evidence: str
) -> Claim:
    """A claim with its verdict. Of several comparisons, each set's least favourable is quoted."""
    effects = effects.dropna(subset="low")
    ours = "The corpus has no cases that bear on it."
    if len(effects):
        shown = effects[effects.metric == effects.metric.iloc[0]]
        hardest = shown.loc[shown.groupby("corpus", sort=False).value.idxmin()]
        several = effects.comparison.nunique() > 1
        if several:
            hardest = hardest.assign(corpus=hardest.corpus + " against " + hardest.comparison)
        opening = "Smallest gap in" if several else "Effect in"
        ours = f"{opening} {listing(hardest)} By the 95% intervals, {tally(effects)}."
    return Claim(id, "zhang", claim, theirs, ours, judge(estimates(effects)), effect, evidence)


def _published_gap(firsts: str, second: str) -> str:
    gaps = [
        sum(published.score(peer, length, "tau") for peer in firsts) / len(firsts)
        - published.score(second, length, "tau")
        for length in published.CASES
    ]
    return f"τ {gaps[0]:+z.3f} at 200 words, {gaps[1]:+z.3f} at 400"


def peer_contrasts(cases: Sequence[Case], scores: PeerScores, *, seed: int) -> pd.DataFrame:
    """The effects behind Z2 to Z8. The time penalty is measured only where it can act."""
    tables = {
        id: mean_effects(difference(scores[a], scores[b]), f"{a} less {b}", seed=seed)
        for id, (_, a, b) in PEER_CONTRASTS.items()
    }
    for id, (_, a, b) in LENGTH_CONTRASTS.items():
        gaps = difference(scores[a], scores[b])
        if b == "F":
            gaps = gaps[[case.is_dated for case in cases]]
        tables[id] = length_effects(gaps, f"{a} less {b}, 400 less 200", seed=seed)
    both = mean_scores([scores[peer] for peer in BOTH_KINDS])
    tables["Z8"] = mean_effects(difference(both, scores["B"]), BOTH_KINDS_LABEL, seed=seed)
    return stack(table.assign(claim=id) for id, table in tables.items())


def peer_claims(gaps: pd.DataFrame, contrasts: pd.DataFrame) -> list[Claim]:
    """Z1 to Z8, from the gaps from peer I and from :func:`peer_contrasts`."""
    stated = {
        **{
            id: (text, _published_gap(a, b), f"peer {a} less peer {b}, in τ and AC, on each set")
            for id, (text, a, b) in PEER_CONTRASTS.items()
        },
        **{
            id: (text, _published_gap(a, b), f"peer {a} less peer {b} at 400 words, less at 200")
            for id, (text, a, b) in LENGTH_CONTRASTS.items()
        },
        "Z8": (
            "The models with both events and entities beat the chronological baseline.",
            _published_gap(BOTH_KINDS, "B"),
            f"{BOTH_KINDS_LABEL}, in τ and AC, on each set",
        ),
    }
    first = _claim(
        "Z1",
        "The full model, peer I, beats every other peer.",
        "first in all four columns; over the baseline, " + _published_gap("I", "B"),
        "peer I less each of A to H, in τ and AC, on each set",
        gaps[gaps.comparison.isin(list("ABCDEFGH"))],
        "zhang_gaps",
    )
    return [first] + [
        _claim(id, *wording, contrasts[contrasts.claim == id], "zhang_contrasts")
        for id, wording in stated.items()
    ]


def density_claims(effects: pd.DataFrame, spread: pd.DataFrame) -> list[Claim]:
    """Z9 to Z12, from Table 1's tests."""

    def part(metric: str, comparison: str) -> pd.DataFrame:
        return effects[(effects.metric == metric) & (effects.comparison == comparison)]

    def theirs(metric: str) -> str:
        column = published.TABLE1.set_index("text")[f"{metric}_per_sentence"]
        return f"{column['all extracts']} {metric} a sentence against {column['sources']}"

    return [
        _claim(
            "Z9",
            f"More than {EVENT_SHARE:.0%} of source sentences hold an event.",
            f"{published.TABLE1.sentences_with_events.iloc[-1]:.1%}",
            f"the share of source sentences with an event, less {EVENT_SHARE}, in each corpus",
            spread,
            "zhang_table1",
        ),
        *(
            _claim(
                id,
                f"Extracts are denser in {metric} than their sources.",
                theirs(metric),
                f"{metric} in an extract's sentence less the mean of its sources, on each set",
                part(metric, density.RAW),
                "zhang_density",
            )
            for id, metric in (("Z10", "events"), ("Z11", "entities"))
        ),
        _claim(
            "Z12",
            "Events in themselves make a sentence worth extracting.",
            f"inferred from {theirs('events')}",
            "events in an extract's sentence less the mean of others of like length and position",
            part("events", density.MATCHED),
            "zhang_density",
        ),
    ]


def part_claims(clusterings: pd.DataFrame, score_parts: pd.DataFrame) -> list[Claim]:
    """Z13 to Z15: choices that the paper argues for and does not measure."""
    stated = {
        "Z13": ("Soft clustering suits events better than K-means.", parts.SOFT),
        "Z14": ("Ordering block by block helps.", parts.BLOCKS),
        "Z15": ("Substitutive similarity helps.", parts.SUBSTITUTION),
    }
    effects = stack(
        [clusterings.assign(exhibit="zhang_clustering"), score_parts.assign(exhibit="zhang_parts")]
    )
    claims = []
    for id, (text, comparison) in stated.items():
        own = effects[effects.comparison == comparison]
        effect = f"peer I's gain from {comparison}, in τ and AC, on each set"
        claims.append(_claim(id, text, "argued, not measured", effect, own, own.exhibit.iloc[0]))
    return claims
