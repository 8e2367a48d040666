"""Tables 1 and 3 and their figures, with captions made from the numbers."""

import pandas as pd
from matplotlib.figure import Figure

from eventlib.evaluation.significance import stars
from eventlib.study.corpus_choice import SAMPLE
from eventlib.study.prose import compares, select, span
from eventlib.study.results import Results
from eventlib.study.style import GREY, interval_plot
from eventlib.study.zhang import density, published
from eventlib.study.zhang.cases import METRICS
from eventlib.study.zhang.effects import METRIC_NAMES, estimates, tally
from eventlib.study.zhang.table3 import LEVEL, POSITION, POWER


def provenance(results: Results) -> str:
    """Who made the reference orders: to be said wherever results are shown."""
    if results.corpus == SAMPLE:
        return "The sample is model-written and model-ordered, and is no evidence."
    if results.corpus in ("public", "spark", "ecbplus"):
        return "In these extracts people chose the order and a rule chose the sentences."
    return f"The extracts and their orders are those of {results.settings['corpus']}."


def effect_plot(effects: pd.DataFrame, xlabel: str, *, row: str = "comparison") -> Figure:
    """A panel for each set, with both metrics on each row."""
    named = effects.replace({"metric": METRIC_NAMES})
    return interval_plot(named, row=row, value="value", xlabel=xlabel, series="metric", reference=0)


def show_table1(results: Results, table: pd.DataFrame) -> None:
    results.save("zhang_table1", table)
    view = pd.concat([published.TABLE1.assign(corpus="the paper"), table])
    view = view[["corpus", "text", *published.DENSITY_MEASURES]]
    view = view.replace({"text": {length: f"{length}-word extracts" for length in published.CASES}})
    sources = table[table.text == "sources"]
    candidates = ", ".join(
        f"{x.candidates_per_word:.2f} in {x.corpus}" for x in sources.itertuples()
    )
    largest = ", ".join(f"{x.largest_topic_share:.0%} in {x.corpus}" for x in sources.itertuples())
    results.show_table(
        "zhang_table1",
        view.rename(columns=lambda name: name.replace("_", " ")),
        title="Table 1: Events and entities in extracts and in their sources",
        caption="Entities are names and high-frequency nouns. The paper does not say whether it "
        f"counted before dropping the other nouns; with them, our sources have "
        f"this many a word: {candidates}. The largest share of source sentences that one topic "
        f"holds is {largest}. {provenance(results)}",
    )


def show_density(results: Results, effects: pd.DataFrame) -> None:
    results.save("zhang_density", effects)
    figure = interval_plot(
        effects,
        row="corpus",
        value="value",
        xlabel="more in a sentence of an extract",
        panel="metric",
        series="comparison",
        reference=0,
    )
    events = effects[effects.metric == "events"].groupby("comparison").value.agg(["min", "max"])
    raw, matched = (
        "{:+.2f} to {:+.2f}".format(*events.loc[x]) for x in (density.RAW, density.MATCHED)
    )
    results.show_figure(
        "zhang_density",
        figure,
        title="Are extracts denser than their sources?",
        caption=f"Across the sets, a sentence of an extract has {raw} events next to the mean of "
        f"its sources, and {matched} next to sentences of the same length and a like position. "
        f"Bars are 95% intervals over topics. {provenance(results)}",
        alt="Extra events and entities per extract sentence on each set, before and after "
        "matching on length and position, with intervals.",
    )


def _cell(row: pd.Series, metric: str) -> str:
    marks = stars(row[f"{metric}_p"]) + ("†" if row[f"{metric}_p_holm"] < LEVEL else "")
    low, high = row[f"{metric}_low"], row[f"{metric}_high"]
    return f"{row[metric]:z.3f}{marks} [{low:z.3f}, {high:z.3f}]"


def show_table3(results: Results, table: pd.DataFrame) -> None:
    """One table for each metric, with the paper's two columns beside ours."""
    results.save("zhang_table3", table)
    for metric in METRICS:
        cells = table.assign(cell=table.apply(_cell, axis=1, metric=metric))
        view = cells.groupby(["peer", "corpus"], sort=False).cell.first().unstack(sort=False)
        for length in published.CASES:
            view[f"paper, {length}"] = [published.printed(x, length, metric) for x in view.index]
        best = table.loc[table.groupby("corpus", sort=False)[metric].idxmax()]
        leaders = ", ".join(f"{x.peer} on {x.corpus} ({x.cases} cases)" for x in best.itertuples())
        found, kept = ((table[f"{metric}_{p}"] < LEVEL).sum() for p in ("p", "p_holm"))
        results.show_table(
            "zhang_table3" if metric == "tau" else f"zhang_table3_{metric}",
            view.reset_index(),
            title=f"Table 3: {'Kendall’s τ' if metric == 'tau' else 'Average continuity'} by peer",
            caption=f"The highest mean: {leaders}. Brackets are 95% intervals over topics. One and "
            "two stars mark the paper's t-test against peer I at 0.05 and 0.01, in either "
            "direction; † marks a permutation test by topic with Holm's correction over a corpus's "
            f"tests. Of {(table.peer != 'I').sum()} differences, {found} pass the first and {kept} "
            f"the second. A case's score is its mean over {results.settings['runs']} seeds. "
            f"Verb similarity: {results.settings['verbs']}. {provenance(results)}",
            data="zhang_table3",
        )


def show_gaps(results: Results, gaps: pd.DataFrame) -> None:
    results.save("zhang_gaps", gaps)
    groups = {"B": ["B"], "C to H": list("CDEFGH"), "relative position": [POSITION]}
    findings = " ".join(
        f"Against {name}, {tally(gaps[gaps.comparison.isin(peers)])}."
        for name, peers in groups.items()
    )
    results.show_figure(
        "zhang_gaps",
        effect_plot(gaps, "peer I less this peer"),
        title="Peer I's paired difference from each peer",
        caption="Right of the line, peer I is better. The counts are of 95% intervals. "
        f"{findings} {provenance(results)}",
        alt="For each set, peer I's mean difference in tau and AC from each peer, with intervals.",
    )


def show_contrasts(results: Results, contrasts: pd.DataFrame) -> None:
    results.save("zhang_contrasts", contrasts)
    named = contrasts.assign(comparison=contrasts.claim + ": " + contrasts.comparison)
    figure = interval_plot(
        named.replace({"metric": METRIC_NAMES}),
        row="comparison",
        value="value",
        xlabel="paired difference",
        panel="metric",
        series="corpus",
        reference=0,
    )
    results.show_figure(
        "zhang_contrasts",
        figure,
        title="The differences between peers that the paper's claims rest on",
        caption=f"The paper's claims put each of them right of the line. By the 95% intervals, "
        f"{tally(contrasts)}. The time penalty is measured on dated cases only. "
        f"{provenance(results)}",
        alt="Differences in tau and AC between pairs of peers on each set, with intervals.",
    )


def show_power(results: Results, power: pd.DataFrame) -> None:
    results.save("zhang_power", power)
    figure = interval_plot(
        power.replace({"metric": METRIC_NAMES}),
        row="peer",
        value="cases_needed",
        xlabel="cases needed (dashed: the paper's)",
        series="metric",
    )
    had = power.groupby("corpus", sort=False).published_cases.first()
    for axes, cases in zip(figure.axes, had, strict=True):
        axes.set(xscale="log")
        axes.axvline(cases, color=GREY, linewidth=0.8, linestyle="--")
    enough = power.cases_needed <= power.published_cases
    medians = power.groupby("published_cases", sort=False).cases_needed.median()
    needed = " and ".join(f"{need:,.0f} where it had {cases}" for cases, need in medians.items())
    results.show_figure(
        "zhang_power",
        figure,
        title="How many cases would it take to detect the paper's differences?",
        caption=f"Cases for a paired t-test at {LEVEL} to find each published gap from peer I "
        f"{POWER:.0%} of the time, if paired differences spread as they do on each of our sets "
        f"under one seed. The median is {needed}. The paper had enough for {enough.sum()} of "
        f"these {len(power)} estimates, "
        f"and for {enough[power.published_significant].sum()} of the "
        f"{power.published_significant.sum()} whose gap it marks as significant. Its own peers may "
        f"have differed more, or less, from case to case than ours. {provenance(results)}",
        alt="Cases needed to detect each published gap, on a log scale, beside the paper's.",
    )


def headline(results: Results, table: pd.DataFrame, gaps: pd.DataFrame) -> tuple[str, str]:
    def taus(peer: str) -> str:
        return span(select(table, peer=peer).tau, ".2f")

    def against(peer: str) -> str:
        return compares(estimates(select(gaps, comparison=peer, metric="tau")))

    return (
        f"Zhang, Li and Lu's full model {against('B')} their baseline, and {against(POSITION)} "
        "sorting by position in the source.",
        f"Kendall's τ is {taus('I')}, against {taus('B')} for the baseline and {taus(POSITION)} "
        f"for position. {provenance(results)}",
    )
