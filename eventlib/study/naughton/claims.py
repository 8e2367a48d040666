"""Naughton's claims, each put as effects that it says are above zero."""

from collections.abc import Mapping

import pandas as pd

from eventlib.evaluation.significance import Estimate
from eventlib.study.claims import Claim, judge
from eventlib.study.naughton import published
from eventlib.study.naughton.future_work import LENGTH_K
from eventlib.study.naughton.scoring import paired_gain
from eventlib.study.prose import GAIN, compares, estimates, listing, select, tally


def _claim(
    number: int,
    text: str,
    effects: Mapping[str, Estimate],
    *,
    paper: str,
    effect: str,
    evidence: str,
    ours: str = "",
    spec: str = "+.3f",
) -> Claim:
    ours = ours or listing(effects, spec)
    verdict = judge(effects.values())
    return Claim(f"N{number}", "naughton", text, paper, ours, verdict, effect, evidence)


def _mean_gains(scores: pd.DataFrame, algorithm: str) -> dict[str, Estimate]:
    return {
        corpus: paired_gain(select(part, algorithm=algorithm), select(part, algorithm="baseline"))
        for corpus, part in select(scores, setting="all").groupby("corpus", sort=False)
    }


def headline(scores: pd.DataFrame, sizes: pd.DataFrame) -> tuple[str, str]:
    gains = _mean_gains(scores, "mdi")
    blind = " Its automaton has one state, and so cannot see order." * bool(sizes["mdi"].max() == 1)
    return (
        f"Naughton's method {compares(gains.values())} plain clustering.",
        f"F1 changes by {listing(gains)}; the paper reports {published.MEAN_GAIN:+.3f}.{blind}",
    )


def of_table1(scores: pd.DataFrame, table: pd.DataFrame, statistics: pd.DataFrame) -> list[Claim]:
    cells = select(table, setting="all", algorithm="mdi")
    by_cell = estimates(cells, GAIN, by=("corpus", "k", "linkage"))
    starred = ((cells["p_holm"] < 0.01) & (cells["gain"] > 0)).sum()
    weighted = select(scores, setting="all", algorithm="mdi").groupby("corpus", sort=False)
    linkages = {
        f"{corpus} against {other} link": paired_gain(
            select(part, linkage="average"), select(part, linkage=other)
        )
        for corpus, part in weighted
        for other in ("complete", "single")
    }
    return [
        _claim(
            1,
            "Weighting merges by the MDI automaton raises F1.",
            _mean_gains(scores, "mdi"),
            paper=f"{published.MEAN_GAIN:+.4f} over the six cells; the prose says 8%",
            effect="F1 of mdi less the baseline's, averaged over linkages and rules for k",
            evidence="naughton_gains",
        ),
        _claim(
            2,
            "The automaton's gain is significant for every linkage and both rules for k.",
            by_cell,
            paper="6 of 6 cells at 99%",
            ours=f"{tally(by_cell.values())}; {starred} higher at p < 0.01 after Holm",
            effect="F1 of mdi less the baseline's, in each cell",
            evidence="naughton_table1_all",
        ),
        _claim(
            3,
            "Average link is the best linkage for the weighted method.",
            linkages,
            paper="0.610 against 0.569 and 0.586 at the best k; the prose says 62%",
            effect="F1 of average link less another's, averaged over the rules for k",
            evidence="naughton_table1_all",
        ),
        _claim(
            4,
            "Adjacent sentences are likelier to share an event.",
            estimates(statistics.iloc[1:], ("adjacency", "low", "high")),
            paper="assumed",
            effect="share of adjacent event sentences with one event, less that of other pairs",
            evidence="naughton_corpora",
        ),
    ]


def of_structure(gaps: pd.DataFrame, sweep: pd.DataFrame, curve: pd.DataFrame) -> list[Claim]:
    def gap(number: int, text: str, algorithm: str, control: str) -> Claim:
        return _claim(
            number,
            text,
            estimates(select(gaps, algorithm=algorithm, control=control), ("gap", "low", "high")),
            paper="Figure 2, against random strings only",
            effect=f"nats by which real strings beat {control} ones, under {algorithm}",
            evidence="naughton_figure2",
            spec="+.1f",
        )

    fewer_states = {}
    for corpus, part in select(sweep, measure="states").groupby("corpus", sort=False):
        small, large = (part.loc[index] for index in (part.alpha.idxmin(), part.alpha.idxmax()))
        fewer_states[corpus] = Estimate(
            large.value - small.value, large.low - small.high, large.high - small.low
        )
    most_data = select(curve, share=curve["share"].max(), learner="mdi")
    return [
        gap(5, "Real label strings are likelier than random ones.", "mdi", "random"),
        gap(6, "The order of event labels has structure.", "likelihood-ratio", "shuffled"),
        gap(7, "MDI at the published alpha captures that order.", "mdi", "shuffled"),
        _claim(
            8,
            "An alpha nearer 0 gives a more general automaton.",
            fewer_states,
            paper="stated",
            effect="states at the largest alpha less those at the smallest, up to the learner's "
            "bound, with the splits' range",
            evidence="naughton_alpha",
            spec="+.0f",
        ),
        _claim(
            9,
            "More training data raises F1.",
            estimates(most_data.assign(k=most_data["k"] + " k"), GAIN, by=("corpus", "k")),
            paper=f"about {published.LEARNING_GAIN:+} from 10% to 90%",
            effect="F1 of mdi with the most training data less that with the least",
            evidence="naughton_learning_curve",
        ),
    ]


def of_agreement() -> list[Claim]:
    untestable = {
        "ours": "No public corpus labelled twice by people was found.",
        "effect": "none",
        "evidence": "naughton_kappa",
    }
    kappa = published.KAPPA
    others = ", ".join(f"{label} {kappa[label]}" for label in "NCX")
    return [
        _claim(
            10,
            "People agree moderately on the labels.",
            {},
            paper=f"kappa {kappa['all']}",
            **untestable,
        ),
        _claim(
            11,
            "People agree least on back-references.",
            {},
            paper=f"B {kappa['B']}; {others}",
            **untestable,
        ),
    ]


def of_future_work(estimated: pd.DataFrame, outlets: pd.DataFrame) -> list[Claim]:
    return [
        _claim(
            12,
            "The number of events can be estimated from the article.",
            estimates(
                select(estimated, algorithm=LENGTH_K), ("error_saved", "saved_low", "saved_high")
            ),
            paper="with reasonable accuracy, in earlier work",
            effect="absolute error in k of the training mean less that of an estimate from length",
            evidence="naughton_estimated_k",
            spec="+.2f",
        ),
        _claim(
            13,
            "Outlets differ in how they structure events.",
            by_test := estimates(outlets, ("excess", "low", "high"), by=("corpus", "swapping")),
            paper="raised as a possibility",
            ours=listing(by_test, "+.4f") or "No corpus names two outlets with enough articles.",
            effect="nats a sentence gained by outlet, less the gain with outlets permuted",
            evidence="naughton_outlets",
        ),
    ]
