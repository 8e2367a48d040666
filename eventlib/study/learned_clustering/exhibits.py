"""Exhibits on the learned clusterer."""

import numpy as np
import pandas as pd

from eventlib.study.learned_clustering.experiments import (
    BEST_ORACLE,
    KEYWORD_BASELINE,
    LEARNED,
    TARGETS,
)
from eventlib.study.prose import GAIN, compares, estimates, listing, select
from eventlib.study.results import Results
from eventlib.study.style import GREY, interval_plot, panels

F1 = ("f1", "low", "high")


def _view(table: pd.DataFrame) -> pd.DataFrame:
    f1 = estimates(table, F1, by=("corpus", "method")).values()
    columns = {"b_cubed": "B-cubed F1", "k_error": "error in k"}
    view = table[["corpus", "method", *columns]].rename(columns=columns)
    view.insert(2, "pooled F1", [f"{value}" for value in f1])
    return view


def _against_targets(learned: pd.DataFrame) -> str:
    return " ".join(
        f"The target of {TARGETS[row.corpus]} on {row.corpus} is "
        f"{'met' if row.f1 >= TARGETS[row.corpus] else 'missed'}."
        for row in learned.itertuples()
        if row.corpus in TARGETS
    )


def comparison(results: Results, table: pd.DataFrame) -> None:
    results.save("learned_clustering", table)
    part = table[(table["method"] == LEARNED) | table["method"].str.contains(r" k\b")]
    learned, oracle = select(part, method=LEARNED), select(part, method=BEST_ORACLE)
    results.show_figure(
        "learned_clustering",
        interval_plot(part, row="method", value="f1", xlabel="pooled pairwise F1"),
        title="Grouping sentences with no gold labels at run time",
        caption="Against plain average link cut at the best k, which reads the gold labels, the "
        f"learned method changes F1 by {listing(estimates(learned, GAIN))}. "
        "Bars are 95% intervals.",
        alt="Dots with intervals for the pooled F1 of the learned method and of the paper's "
        "methods, with estimated and with oracle k.",
    )
    results.show_table(
        "learned_clustering_scores",
        _view(part),
        data="learned_clustering",
        title="Pairwise F1, B-cubed and the error in k",
        caption=f"The learned method scores {listing(estimates(learned, F1), '.3f')}. "
        f"{_against_targets(learned)} B-cubed counts event sentences only.",
    )
    results.headline(
        "clustering",
        f"The learned clusterer {compares(estimates(learned, GAIN).values())} plain clustering "
        "that is told the best k.",
        "With no gold labels at run time, its pooled F1 is "
        f"{listing(estimates(learned, F1), '.2f')}, against "
        f"{' and '.join(oracle['f1'].map('{:.2f}'.format))}. It needs labels to train on.",
    )


def untouched_half(results: Results, table: pd.DataFrame) -> None:
    part = table[table["method"].isin([LEARNED, BEST_ORACLE])]
    results.save("learned_clustering_first_split", part)
    learned = select(part, method=LEARNED)
    results.show_table(
        "learned_clustering_first_split",
        _view(part),
        title="The first split alone",
        caption="The features and constants were designed inside the training half of the first "
        "split at seed 0, so at that seed its test half is the one that the design never met. "
        f"There F1 is {listing(estimates(learned, F1), '.3f')}. {_against_targets(learned)}",
    )


def ablation(results: Results, table: pd.DataFrame) -> None:
    part = table[table["method"].str.startswith("without")]
    results.save("learned_clustering_ablation", part)
    worst = part.loc[part.groupby("corpus", sort=False)["gain"].idxmin()]
    results.show_figure(
        "learned_clustering_ablation",
        interval_plot(
            part.assign(low=part["gain_low"], high=part["gain_high"]),
            row="method",
            value="gain",
            xlabel="change in pooled F1",
            reference=0,
        ),
        title="Which features does the clusterer need?",
        caption=f"The largest losses: {listing(estimates(worst, GAIN, by=('corpus', 'method')))}. "
        "Each group is left out of both logistic models, which are fitted again. The lexicon "
        "stays, and still informs the features of neighbouring sentences.",
        alt="Dots with intervals for the change in F1 when each group of features is left out.",
    )


def transfer(results: Results, table: pd.DataFrame) -> None:
    foreign = table["method"].str.contains(" model")
    part = table[foreign | table["method"].isin([LEARNED, KEYWORD_BASELINE])]
    caption = "With one corpus there is no other model to try."
    if foreign.any():
        plain, about = (part[part["method"].str.endswith(end)] for end in (" model", "--about"))
        caption = (
            f"The other corpus's model scores {listing(estimates(plain, F1), '.3f')}. Given a few "
            f"keywords it scores {listing(estimates(about, F1), '.3f')}, where putting all keyword "
            "sentences in one event scores "
            f"{listing(estimates(select(part, method=KEYWORD_BASELINE), F1), '.3f')}."
        )
    results.show_table(
        "learned_clustering_transfer",
        _view(part),
        data="learned_clustering",
        title="With no labels of the right kind: another corpus's model, and keywords",
        caption=caption,
    )


def errors(results: Results, table: pd.DataFrame) -> None:
    results.save("learned_clustering_errors", table)
    commonest = table.sort_values("pairs", kind="stable").groupby("corpus").tail(1).sort_index()
    results.show_table(
        "learned_clustering_errors",
        table,
        title="Kinds of error in grouping",
        caption="The commonest error in a pair of sentences: "
        + "; ".join(f"{r.corpus}, {r.error} ({r.share:.0%})" for r in commonest.itertuples())
        + ".",
    )


def calibration(results: Results, table: pd.DataFrame) -> None:
    results.save("learned_clustering_calibration", table)
    parts = dict(list(table.groupby("corpus")))
    figure, grid = panels(list(parts))
    gaps = []
    for axes, (corpus, part) in zip(grid, parts.items(), strict=True):
        axes.plot([0, 1], [0, 1], "--", color=GREY, linewidth=0.8)
        axes.vlines(part["confidence"], part["low"], part["high"])
        axes.plot(part["confidence"], part["right"], "o", markersize=4)
        axes.set(xlabel="stated confidence", ylabel="share of sentences right")
        gap = np.average((part["confidence"] - part["right"]).abs(), weights=part["sentences"])
        gaps.append(f"{gap:.3f} on {corpus}")
    results.show_figure(
        "learned_clustering_calibration",
        figure,
        title="Is the confidence calibrated?",
        caption="Confidence is the chance that a sentence is rightly inside or outside the events. "
        f"On average it is off by {' and '.join(gaps)}. Bars are 95% intervals.",
        alt="Observed accuracy against stated confidence, with the diagonal for reference.",
    )
