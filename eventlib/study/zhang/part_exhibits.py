"""A figure for each question about the parts of the method, captioned from its numbers."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from IPython.display import Markdown, display
from matplotlib.figure import Figure

from eventlib.study.results import Results
from eventlib.study.style import interval_plot, legend_below, panels
from eventlib.study.zhang import parts, swap
from eventlib.study.zhang.effects import METRIC_NAMES, estimates, summary
from eventlib.study.zhang.table_exhibits import effect_plot, provenance

PAPER_GAP = 0.01


def _pooled_plot(effects: pd.DataFrame, xlabel: str) -> Figure:
    named = effects.replace({"metric": METRIC_NAMES})
    return interval_plot(
        named, row="comparison", value="value", xlabel=xlabel, panel="metric", reference=0
    )


def show_softness(results: Results, tops: Mapping[str, np.ndarray]) -> None:
    table = parts.softness(tops)
    results.save("zhang_softness", table)
    figure, (axes,) = panels([""], height=3.2)
    levels = np.linspace(0, 0.999, 300)
    for (name, top), line in zip(tops.items(), ("-", "--", "-.", ":"), strict=True):
        axes.plot(
            levels, np.searchsorted(np.sort(top), levels) / max(len(top), 1), line, label=name
        )
    axes.set(xlabel="an event's highest membership", ylabel="share of events below it")
    legend_below(figure, axes)
    shares = "; ".join(f"{row.mixture}, {row.share_soft:.1%}" for row in table.itertuples())
    results.show_figure(
        "zhang_softness",
        figure,
        title="Is the soft layer soft?",
        caption=f"Of {table.events.max():,} events, the share with no membership as high as "
        f"{parts.SOFT_BELOW}: {shares}. K-means would lie flat at zero. Ours is spherical with a "
        "raised variance floor; full covariance with a floor of 1e-6 is scikit-learn's default.",
        alt="Cumulative distribution of each event's highest membership under four mixtures.",
    )


def show_gains(results: Results, name: str, effects: pd.DataFrame, *, title: str) -> None:
    """What parts of peer I add on each set."""
    if effects.empty:
        display(Markdown(f"**{title}** This corpus has no cases that bear on it."))
        return
    results.save(name, effects)
    sizes = effects.groupby("corpus", sort=False).cases.first()
    results.show_figure(
        name,
        effect_plot(effects, "gain for peer I"),
        title=title,
        caption=f"Peer I less the same model without the part, other settings held as tuned. "
        f"{summary(effects)} Cases: {', '.join(f'{x} {n}' for x, n in sizes.items())}. "
        f"{provenance(results)}",
        alt=f"Gain in tau and AC from {', '.join(effects.comparison.unique())}, with intervals.",
    )


def show_sensitivity(results: Results, moves: pd.DataFrame) -> None:
    results.save("zhang_sensitivity", moves)
    figure = _pooled_plot(moves, "change from peer I as tuned")
    for axes in figure.axes:
        axes.axvspan(-PAPER_GAP, PAPER_GAP, color="#dddddd", zorder=0)
    ranges = parts.ranges(moves)
    listed = ", ".join(f"{row.factor} {row.tau:.3f}" for row in ranges.itertuples())
    results.show_figure(
        "zhang_sensitivity",
        figure,
        title="How far do the seed, the cluster counts and the alphas move the scores?",
        caption=f"The band is ±{PAPER_GAP}, a typical gap between the paper's peers. Mean τ "
        f"over {moves.cases.max()} cases, drawn from every set and pooled, spans: {listed}. Of "
        f"these {len(ranges)} spans, {(ranges.tau > PAPER_GAP).sum()} are over {PAPER_GAP}, and "
        f"for AC {(ranges.ac > PAPER_GAP).sum()}. {provenance(results)}",
        alt="Change in tau and AC with each seed, cluster count and alpha, with intervals.",
    )


def show_pooled(results: Results, name: str, effects: pd.DataFrame, *, title: str) -> None:
    """Differences over a subsample of all the sets, in rows that begin with the peer's letter."""
    results.save(name, effects)
    sizes = effects.groupby(effects.comparison.str[0], sort=False).cases.first()
    results.show_figure(
        name,
        _pooled_plot(effects, "paired difference"),
        title=title,
        caption=f"{summary(effects)} Cases are drawn from every set and pooled: "
        f"{', '.join(f'{n} for peer {peer}' for peer, n in sizes.items())}. "
        f"{provenance(results)}",
        alt=f"Differences in tau and AC for {', '.join(effects.comparison.unique())}.",
    )


def show_swap(results: Results, measures: pd.DataFrame, means: pd.DataFrame) -> None:
    results.save("zhang_alignment", measures)
    results.save("zhang_swap", means)
    cells = measures.assign(cell=[f"{estimate:.2f}" for estimate in estimates(measures)])
    view = cells.groupby(["measure", "corpus"], sort=False).cell.first().unstack(sort=False)

    def across(measure: str) -> str:
        return " and ".join(f"{cell} on {x}" for x, cell in view.loc[measure].items())

    results.show_table(
        "zhang_alignment",
        view.reset_index(),
        title="The TF-IDF alignment rule against SPARK's human alignments",
        caption=f"Of the rule's sentences, the share that is in the extract built from people's "
        f"alignments is {across(swap.PRECISION)}. A different sentence that says the same counts "
        "as a miss. Rank agreement is Kendall's τ between the peers' two rankings by mean τ. "
        "Brackets are 95% intervals over topics.",
    )
    taus = means[means.metric == "tau"]
    rankings = taus.set_index("comparison").groupby(["corpus", "aligned_by"]).value
    first, last = (" or ".join(ends.unique()) for ends in (rankings.idxmax(), rankings.idxmin()))
    sizes = " and ".join(map(str, taus.groupby("corpus").cases.first()))
    figure = interval_plot(
        taus,
        row="comparison",
        value="value",
        xlabel="Kendall's τ",
        series="aligned_by",
    )
    results.show_figure(
        "zhang_swap",
        figure,
        title="Does the ranking of the peers survive aligning by rule?",
        caption=f"The same {sizes} SPARK summaries, aligned by people and by the rule. First place "
        f"always goes to {first}, and last to {last}. The two rankings "
        f"agree at {across(swap.ALL_PEERS)}; among the models C to I alone, at "
        f"{across(swap.MODELS)}. People chose the order in both.",
        alt="Each peer's tau on SPARK under human and under TF-IDF alignment, with intervals.",
    )
