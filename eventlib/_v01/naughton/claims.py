"""Released: Naughton's claims, judged from the released tables. The notebooks state their own."""

import pandas as pd

from eventlib._v01.naughton.scoring import tidy
from eventlib._v01.verdicts import claim
from eventlib.study.claims import Claim
from eventlib.study.effects import as_effects, effects, select
from eventlib.study.naughton import published
from eventlib.study.wording import compares, listing, span


def _gains(scores: pd.DataFrame) -> pd.DataFrame:
    gains = effects(
        select(tidy(scores), setting="all"), "f1", against=[("mdi", "baseline")], seed=0
    )
    return gains.assign(published=published.MEAN_GAIN)


def headline(scores: pd.DataFrame, sizes: pd.DataFrame) -> tuple[str, str]:
    gains = _gains(scores)
    figures = f"F1 changes by {listing(gains)}. States of its automaton: {span(sizes['mdi'])}."
    return f"Naughton's method {compares(gains)} plain clustering.", figures


def of_table1(scores: pd.DataFrame, table: pd.DataFrame, statistics: pd.DataFrame) -> list[Claim]:
    cells = as_effects(select(table, setting="all", algorithm="mdi"), "gain")
    weighted = select(tidy(scores), setting="all", method="mdi")
    links = effects(weighted, "f1", of="linkage", against=[("average", "single")], seed=0)
    near = as_effects(statistics[1:], "adjacency", "low", "high")
    return [
        claim("N1", _gains(scores), "F1 gained", evidence="naughton_gains"),
        claim("N2", cells, "F1 gained", by=("corpus", "k", "linkage"), evidence="naughton_table1"),
        claim("N3", links, "F1 of average link less single link's", evidence="naughton_table1"),
        claim("N4", near, "extra share of neighbours with one event", evidence="naughton_corpora"),
    ]


def of_structure(gaps: pd.DataFrame, sweep: pd.DataFrame, curve: pd.DataFrame) -> list[Claim]:
    def gap(id: str, algorithm: str, control: str) -> Claim:
        own = as_effects(select(gaps, algorithm=algorithm, control=control), "gap", "low", "high")
        return claim(id, own, f"nats gained over {control} strings", evidence="naughton_figure2")

    sizes = select(sweep, measure="states").sort_values("alpha").groupby("corpus")
    small, large = (end[["value", "low", "high"]] for end in (sizes.first(), sizes.last()))
    fewer = (large - small[["value", "high", "low"]].to_numpy()).reset_index()
    most = as_effects(select(curve, share=curve["share"].max(), learner="mdi", k="best"), "gain")
    return [
        gap("N5", "mdi", "random"),
        gap("N6", "likelihood-ratio", "shuffled"),
        gap("N7", "mdi", "shuffled"),
        claim("N8", fewer, "states saved by the smallest alpha", evidence="naughton_alpha"),
        claim("N9", most, "F1 gained with the most data", evidence="naughton_learning_curve"),
    ]


def of_agreement() -> list[Claim]:
    none = pd.DataFrame(columns=["corpus", "value", "low", "high"], dtype=float)
    ours = "Two files of unknown origin do not test it; see notebook 4."
    return [claim(id, none, "none", ours=ours, evidence="naughton_kappa") for id in ("N10", "N11")]


def of_future_work(estimated: pd.DataFrame, outlets: pd.DataFrame) -> list[Claim]:
    by_length = select(estimated, algorithm="from length")
    saved = as_effects(by_length, "error_saved", "saved_low", "saved_high")
    excess = as_effects(
        select(outlets, swapping="articles of like length"), "excess", "low", "high"
    )
    return [
        claim("N12", saved, "error in k saved", evidence="naughton_estimated_k"),
        claim("N13", excess, "nats a sentence gained by outlet", evidence="naughton_outlets"),
    ]
