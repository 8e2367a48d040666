"""Exhibits on what the automaton learns."""

import pandas as pd

from eventlib.study.naughton import plots, published
from eventlib.study.prose import GAIN, estimates, listing, select, span
from eventlib.study.results import Results

GAP = ("gap", "low", "high")


def figure2(results: Results, losses: pd.DataFrame, gaps: pd.DataFrame) -> None:
    results.save("naughton_figure2", gaps)

    def gap(algorithm: str, control: str) -> str:
        return listing(estimates(select(gaps, algorithm=algorithm, control=control), GAP), ".1f")

    results.show_figure(
        "naughton_figure2",
        plots.ranked_losses(select(losses, run=0)),
        title="Figure 2: real label strings against random and shuffled ones",
        caption=f"In nats, under MDI, real strings beat random ones by {gap('mdi', 'random')}. "
        f"They beat their own shuffles by {gap('mdi', 'shuffled')}. Under the likelihood-ratio "
        f"rule they beat their shuffles by {gap('likelihood-ratio', 'shuffled')}. "
        "Only the shuffle tests order. The curves show the first split.",
        alt="For each corpus and automaton, three rising curves of rank against minus log "
        "probability: real, shuffled and random strings. Further left is likelier.",
    )


def alpha_sweep(results: Results, sweep: pd.DataFrame, *, max_states: int) -> None:
    results.save("naughton_alpha", sweep)
    states, f1 = select(sweep, measure="states"), select(sweep, measure="f1")
    ends = [
        f"{span(select(states, alpha=alpha)['value'], '.0f')} at alpha {alpha:g}"
        for alpha in (sweep["alpha"].min(), sweep["alpha"].max())
    ]
    ranges = " and ".join(
        f"{span(p['value'], '.3f')} on {c}" for c, p in f1.groupby("corpus", sort=False)
    )
    results.show_figure(
        "naughton_alpha",
        plots.alpha_sweep(sweep, published_alpha=published.ALPHA),
        title="MDI's alpha: size, fit and F1",
        caption=f"The number of states is {ends[0]} and {ends[1]}; learning is stopped at "
        f"{max_states}. Over the sweep, F1 at the best k spans {ranges}. Bands are 95% intervals, "
        "and for states the range over splits.",
        alt="Three line charts against alpha on a log scale: states, held-out loss and F1.",
    )


def learning_curve(results: Results, curve: pd.DataFrame) -> None:
    results.save("naughton_learning_curve", curve)
    most = select(curve, share=curve["share"].max(), k="best")
    changes = {learner: listing(estimates(part, GAIN)) for learner, part in most.groupby("learner")}
    results.show_figure(
        "naughton_learning_curve",
        plots.learning_curve(curve),
        title="The learning curve",
        caption=f"From {curve['share'].min():.0%} to {curve['share'].max():.0%} of the data, F1 at "
        f"the best k changes under MDI by {changes['mdi']}, and under the likelihood-ratio rule by "
        f"{changes['likelihood-ratio']}. The paper reports about {published.LEARNING_GAIN:+}. "
        "Bands are 95% intervals.",
        alt="Line charts of F1 against the share of training data, for two learners.",
    )
