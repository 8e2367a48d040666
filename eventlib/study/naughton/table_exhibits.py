"""Exhibits around Table 1."""

from collections.abc import Sequence

import pandas as pd

from eventlib.study.naughton import published
from eventlib.study.prose import GAIN, estimates, listing, select, span, tally
from eventlib.study.results import Results
from eventlib.study.style import interval_plot, legend_below

CELL = ("corpus", "k", "linkage")


def f1_view(table: pd.DataFrame, rows: Sequence[str], *, across: str = "corpus") -> pd.DataFrame:
    """F1 with its interval and significance mark, one column for each value of ``across``."""
    cells = table.apply(lambda r: f"{r.f1:.3f} [{r.low:.3f}, {r.high:.3f}]{r.mark}", axis=1)
    wide = table.assign(cell=cells).pivot_table("cell", list(rows), across, "first", sort=False)
    return wide.reset_index().rename_axis(columns=None)


def corpus_statistics(results: Results, table: pd.DataFrame) -> None:
    results.save("naughton_corpora", table)
    ours = table.iloc[1:]
    shares = [" / ".join(f"{100 * row[c]:.0f}" for c in "NCBX") for _, row in ours.iterrows()]
    view = pd.DataFrame(
        {
            "corpus": table["corpus"],
            "articles": table["articles"],
            "outlets": table["outlets"].map("{:.0f}".format, na_action="ignore"),
            "sentences each": table["sentences"].map("{:.2f}".format),
            "events each": table["events"].map("{:.2f}".format),
            "N / C / B / X, %": [None, *shares],
            "several events": table["several_events"].map("{:.1%}".format, na_action="ignore"),
        }
    )
    results.show_table(
        "naughton_corpora",
        view,
        title="The corpora beside the paper's",
        caption=f"Our articles average {span(ours['sentences'], '.1f')} sentences against the "
        f"paper's {published.CORPUS['sentences']}, and {span(ours['X'], '.0%')} of the sentences "
        "report no event. The paper's method puts every one of those in a cluster.",
    )


def sizes(results: Results, table: pd.DataFrame) -> None:
    results.save("naughton_automata", table)
    view = table.drop(columns="run").groupby("corpus", sort=False).agg(span).reset_index()
    results.show_table(
        "naughton_automata",
        view.rename(columns={"chosen_alpha": "alpha chosen for mdi-tuned"}),
        title="States of the automata behind Table 1",
        caption=f"Over all splits, the number of states is {span(table['mdi'])} for MDI at the "
        f"given alpha and {span(table['likelihood-ratio'])} for the likelihood-ratio rule. One "
        "state is a unigram model: it knows how common each label is, and nothing of their order.",
    )


def table1(results: Results, table: pd.DataFrame) -> None:
    results.save("naughton_table1", table)
    titles = {
        "all": "Table 1: pairwise F1, clustering all sentences",
        "event": "Table 1 again, clustering only the gold event sentences (an oracle)",
    }
    for setting, title in titles.items():
        part = select(table, setting=setting).sort_values("k", ascending=False, kind="stable")
        view = f1_view(part, ("k", "linkage", "algorithm"))
        keys = zip(view["algorithm"], view["k"], view["linkage"], strict=True)
        view.insert(3, "published", [published.F1.get(key) for key in keys])
        findings = [
            f"{name} is {tally(estimates(select(part, algorithm=name), GAIN, by=CELL).values())}"
            for name in ("mdi", "mdi-tuned", "likelihood-ratio")
        ]
        results.show_table(
            f"naughton_table1_{setting}",
            view,
            data="naughton_table1",
            title=title,
            caption=f"Against the baseline, {'; '.join(findings)}. A cell is the mean F1 of "
            "articles with a gold pair. Both rules for k are oracles. Stars mark a difference from "
            "the baseline in either direction: * p < 0.05, ** p < 0.01, by a paired permutation "
            "test with Holm's correction. The paper calls mdi SEQ.",
        )


def gains(results: Results, table: pd.DataFrame) -> None:
    part = select(table, setting="all")
    part = part[part["algorithm"] != "baseline"].sort_values("k", ascending=False, kind="stable")
    drawn = part.assign(low=part["gain_low"], high=part["gain_high"])
    figure = interval_plot(
        drawn.assign(cell=part["k"] + " k, " + part["linkage"]),
        row="cell",
        value="gain",
        series="algorithm",
        xlabel="F1 gained over the baseline",
        reference=0,
    )
    cells = part[["k", "linkage"]].drop_duplicates().itertuples(index=False)
    claimed = [published.F1["mdi", *cell] - published.F1["baseline", *cell] for cell in cells]
    for axes in figure.axes:
        axes.plot(claimed, range(len(claimed)), "k*", label="published")
    figure.legends[0].remove()
    legend_below(figure, figure.axes[0])
    results.show_figure(
        "naughton_gains",
        figure,
        data="naughton_table1",
        title="What weighting by an automaton gains",
        caption=f"The paper's method gains {span(select(part, algorithm='mdi')['gain'], '+.3f')} "
        f"in F1 here, where the paper reports {span(claimed, '+.3f')}. The likelihood-ratio "
        f"automaton gains {span(select(part, algorithm='likelihood-ratio')['gain'], '+.3f')}. "
        "All sentences are clustered; bars are 95% intervals.",
        alt="Dots with intervals for each automaton's gain in F1 in each cell of Table 1, beside "
        "stars for the published gains.",
    )


def alternatives(results: Results, table: pd.DataFrame) -> None:
    results.save("naughton_readings", table)
    for index, (reading, part) in enumerate(table.groupby("reading", sort=False), start=1):
        mdi = estimates(select(part, algorithm="mdi"), GAIN, by=CELL)
        part = part.sort_values("k", ascending=False, kind="stable")
        results.show_table(
            f"naughton_reading_{index}",
            f1_view(part, ("k", "linkage", "algorithm")),
            data="naughton_readings",
            title=f"Table 1 under another reading: {reading}",
            caption=f"Against the baseline, mdi is {tally(mdi.values())}, with gains of "
            f"{span((gain.value for gain in mdi.values()), '+.3f')}.",
        )


def controls(results: Results, table: pd.DataFrame) -> None:
    results.save("naughton_controls", table)
    others = table[table["algorithm"] != "likelihood-ratio"]
    cell = ("corpus", "setting", "k")
    ahead = {
        name: -select(others, algorithm=name)[["gain", "gain_high", "gain_low"]].to_numpy()
        for name in ("one cluster", "equal blocks", "distance penalty", "unigram", "bigram")
    }
    findings = "; ".join(
        f"against {name}, in {(rows[:, 1] > 0).sum()} (behind in {(rows[:, 2] < 0).sum()})"
        for name, rows in ahead.items()
    )
    figure = interval_plot(
        table.assign(
            panel=table["corpus"] + ", " + table["setting"] + " sentences", k=table["k"] + " k"
        ),
        row="algorithm",
        value="f1",
        panel="panel",
        series="k",
        xlabel="mean F1",
    )
    results.show_figure(
        "naughton_controls",
        figure,
        title="Does an automaton add anything over simple controls?",
        caption=f"Of {table.groupby(list(cell)).ngroups} cells, the likelihood-ratio automaton is "
        f"ahead by a paired 95% interval: {findings}. Average link; both rules for k are oracles.",
        alt="Dots with intervals for the F1 of each automaton and control, at correct and best k.",
    )


def estimated_k(results: Results, table: pd.DataFrame) -> None:
    results.save("naughton_estimated_k", table)
    view = f1_view(table.assign(column="mean F1"), ("corpus", "algorithm"), across="column")
    view = view.merge(table[["corpus", "algorithm", "error", "pooled_f1"]])
    oracle = select(table, algorithm="correct k (oracle)")
    results.show_table(
        "naughton_estimated_k",
        view.rename(columns={"algorithm": "k", "error": "error in k", "pooled_f1": "pooled F1"}),
        title="Estimating k without gold labels",
        caption="Estimated from length, k is off by "
        f"{span(select(table, algorithm='from length')['error'], '.2f')} on average. Knowing the "
        "correct k, in place of the training mean, changes F1 by "
        f"{listing(estimates(oracle, GAIN))}. Plain average link over all sentences.",
    )


def segmentation(results: Results, table: pd.DataFrame, unbroken: dict[str, float]) -> None:
    results.save("naughton_segmentation", table.assign(unbroken=table["corpus"].map(unbroken)))
    gains = estimates(select(table, algorithm="segmentation"), GAIN, by=("corpus", "setting", "k"))
    shares = ", ".join(f"{share:.0%} in {corpus}" for corpus, share in unbroken.items())
    results.show_table(
        "naughton_segmentation",
        f1_view(table, ("setting", "k", "algorithm")),
        title="The task as text segmentation",
        caption=f"Against average-link clustering, segmentation is {tally(gains.values())}. Gold "
        f"pairs with no other event between them, all that clean segments can hold, are {shares}.",
    )


def outlets(results: Results, table: pd.DataFrame) -> None:
    results.save("naughton_outlets", table)
    caption = "No corpus here names two outlets with enough articles."
    if len(table):
        caption = (
            f"Outlets differ at p < 0.05 in {(table['p'] < 0.05).sum()} of {len(table)} "
            f"permutation tests. Knowing the outlet adds {span(table['excess'], '.4f')} nats a "
            "sentence to a bigram model of labels, beyond chance. Outlets also cover "
            "different stories, which the test cannot separate from style."
        )
    results.show_table(
        "naughton_outlets",
        table[["corpus", "outlets", "articles", "swapping", "excess", "p"]],
        title="Do outlets differ in structure?",
        caption=caption,
    )


def several_events(results: Results, table: pd.DataFrame) -> None:
    results.save("naughton_several_events", table)
    mdi = estimates(select(table, algorithm="mdi", scoring="several events"), GAIN, by=CELL[:2])
    results.show_table(
        "naughton_several_events",
        f1_view(table, ("k", "scoring", "algorithm")),
        title="Scoring that allows several events in a sentence",
        caption="When two sentences make a gold pair by sharing any event, mdi against the "
        f"baseline is {tally(mdi.values())}. Average link over all sentences.",
    )
