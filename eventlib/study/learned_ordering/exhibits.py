"""Tables, figures and sentences for the learned orderer's notebook."""

import pandas as pd

from eventlib.documents import Extract
from eventlib.evaluation.significance import Estimate
from eventlib.study.learned_ordering.comparison import LEARNED, MEAN, PEER_I, POSITION, TAU_MARGIN
from eventlib.study.learned_ordering.held_out import TRAINING_SETS, bundled_model
from eventlib.study.prose import compares, select
from eventlib.study.results import Results
from eventlib.study.style import interval_plot
from eventlib.study.zhang.effects import METRIC_NAMES, estimates, tally

INTERVALS = "Intervals are 95%, over resampled topics."


def example_view(extract: Extract) -> pd.DataFrame:
    """The bundled model's order of an extract, beside each sentence's place in the reference."""
    rows = [
        (extract.picks.index(pick) + 1, *pick, extract.sentence(pick))
        for pick in bundled_model().order(extract)
    ]
    return pd.DataFrame(rows, columns=["reference", "article", "sentence", "text"])


def _mean(table: pd.DataFrame, metric: str, label: str) -> dict[str, Estimate]:
    """The mean of the sets for each value of the column ``label``."""
    part = table[(table.corpus == MEAN) & (table.metric == metric)]
    return dict(zip(part[label], estimates(part), strict=True))


def _has_training_sets(table: pd.DataFrame) -> bool:
    return bool(table.corpus.isin(TRAINING_SETS).any())


def show_scores(results: Results, table: pd.DataFrame) -> None:
    results.save("learned_ordering", table)
    cells = table.assign(cell=list(map(format, estimates(table))))
    view = cells.pivot_table("cell", ["corpus", "cases", "method"], "metric", "first", sort=False)
    view = view.loc[table.corpus.unique()].rename(columns=METRIC_NAMES).reset_index()
    best = {}
    for metric, name in METRIC_NAMES.items():
        means = _mean(table, metric, "method")
        best[name] = max(means, key=means.__getitem__)
    caption = (
        f"Best in the mean of the sets: {best['τ']} on τ, and {best['AC']} on AC. Position sorts "
        "by relative position, peer B by date and then article, and peer I is Zhang, Li and Lu's "
        f"full model, from one seed. {INTERVALS}"
    )
    if _has_training_sets(table):
        caption += (
            " People chose the order of these extracts and a rule chose their sentences. The "
            "learned method was designed on ECB+ and is scored there by cross-validation over "
            "topics; any other set is unseen."
        )
    results.show_table(
        "learned_ordering",
        view.rename_axis(columns=None),
        title="The learned orderer and its rivals on the same extracts",
        caption=caption,
    )


def show_gains(results: Results, gain: pd.DataFrame) -> None:
    results.save("learned_ordering_gains", gain)
    figure = interval_plot(
        gain.assign(metric=gain.metric.map(METRIC_NAMES), rival="over " + gain.rival),
        row="corpus",
        value="value",
        xlabel="gain of the learned orderer",
        panel="metric",
        series="rival",
        reference=0,
    )
    taus = _mean(gain, "tau", "rival")
    listed = ", ".join(f"{estimate:+.3f} over {rival}" for rival, estimate in taus.items())
    by_set = gain[(gain.corpus != MEAN) & (gain.rival == POSITION) & (gain.metric == "tau")]
    results.show_figure(
        "learned_ordering_gains",
        figure,
        title="What the learned orderer gains, paired by extract",
        caption=f"The mean gain in τ is {listed}. Against position, set by set, {tally(by_set)}.",
        alt="Dots with intervals for the gain in tau and in AC over each rival, on each set.",
    )


def show_target(results: Results, target: pd.DataFrame, gain: pd.DataFrame) -> None:
    results.save("learned_ordering_target", target)
    view = pd.DataFrame(
        {
            "condition": target.condition,
            "difference": [f"{estimate:+.3f}" for estimate in estimates(target)],
            "met": target.met.map({True: "yes", False: "no"}),
        }
    )
    outcome = "met" if target.met.all() else "missed"
    ac = gain[(gain.corpus != MEAN) & (gain.metric == "ac") & gain.rival.isin([POSITION, PEER_I])]
    ahead = ac.groupby("corpus").value.min() > 0
    results.show_table(
        "learned_ordering_target",
        view,
        title="The learned orderer's target",
        caption=f"The target is {outcome}: {target.met.sum()} of its {len(target)} conditions "
        f"hold, judged on point estimates. AC is above both position's and peer I's on "
        f"{ahead.sum()} of {len(ahead)} sets. {INTERVALS}",
    )
    taus = _mean(gain, "tau", "rival")
    by_set = select(gain[gain.corpus != MEAN], rival=POSITION, metric="tau")
    clear = " and ".join(by_set.corpus[by_set.low > 0]) or "none"
    results.headline(
        "ordering",
        f"On average, the learned orderer {compares([taus[POSITION]])} sorting by position.",
        f"Its mean τ differs by {taus[POSITION]:+.3f}. Of {len(by_set)} sets it is clearly higher "
        f"on {clear}; it was designed on ecbplus. Our target, which asks for {TAU_MARGIN:+}, is "
        f"{outcome}.",
    )


def show_ablation(results: Results, changes: pd.DataFrame) -> None:
    results.save("learned_ordering_ablation", changes)
    means = changes[changes.corpus == MEAN]
    figure = interval_plot(
        means.assign(metric=means.metric.map(METRIC_NAMES), without="no " + means.without),
        row="without",
        value="value",
        xlabel="change in the mean of the sets",
        panel="metric",
        reference=0,
    )
    for axes in figure.axes:
        axes.locator_params(axis="x", nbins=4)
    findings = []
    for metric, name in METRIC_NAMES.items():
        effects = _mean(changes, metric, "without").items()
        losses = "; ".join(f"{part} ({each.value:+.3f})" for part, each in effects if each.high < 0)
        findings.append(f"Parts whose loss clearly lowers {name}: {losses or 'none'}.")
    how = (
        "The model is refitted without each family of features."
        if _has_training_sets(changes)
        else "A family of features is switched off in the bundled model, with no refitting."
    )
    results.show_figure(
        "learned_ordering_ablation",
        figure,
        title="The learned orderer with one part left out",
        caption=" ".join([*findings, how, INTERVALS]),
        alt="Dots with intervals for the change in tau and in AC when each part is left out.",
    )


def show_errors(results: Results, errors: pd.DataFrame) -> None:
    results.save("learned_ordering_errors", errors)
    inverted = errors.pivot_table("inverted", "kind", "method", "sum")
    pairs = errors[errors.method == LEARNED].groupby("kind").pairs.sum()
    view = pd.concat([pairs, inverted], axis=1).rename_axis("kind of pair").reset_index()
    own, saved = inverted[LEARNED], inverted[POSITION] - inverted[LEARNED]
    results.show_table(
        "learned_ordering_errors",
        view,
        title="Pairs of sentences that each method puts the wrong way round",
        caption=f"The learned orderer inverts {own.sum():,} of {pairs.sum():,} pairs, and position "
        f'{inverted[POSITION].sum():,}. Its commonest kind of error is "{own.idxmax()}" '
        f'({own.max():,}). Beside position it does best on "{saved.idxmax()}" '
        f'({-saved.max():+,} errors) and worst on "{saved.idxmin()}" ({-saved.min():+,}). A kind '
        "says how the reference orders the pair. All sets are pooled.",
    )
