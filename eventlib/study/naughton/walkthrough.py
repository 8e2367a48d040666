"""The exhibits of notebook 1, which takes one short article through the method."""

import math
import textwrap
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from eventlib.automata import Automaton
from eventlib.clustering.agglomerate import COSINE_FLOOR, agglomerate
from eventlib.clustering.labels import label_string
from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.metrics.oracles import with_sentences
from eventlib.study.results import Results
from eventlib.study.style import COLOURS, panels


def opening_of(articles: Sequence[Article], article_id: str, length: int) -> Article:
    """An article's first ``length`` sentences."""
    for article in articles:
        if article.id == article_id:
            return with_sentences(article, list(range(len(article.sentences)))[:length])
    raise InputError(f"the sample has no article {article_id!r}")


def merge_steps(cosines: np.ndarray, automaton: Automaton) -> pd.DataFrame:
    """Every candidate of every average-link merge, the best first. Sentences count from 1."""
    history, rows = agglomerate(cosines, automaton=automaton), []
    for step, merge in enumerate(history.merges):
        events = np.array(history.cut(len(cosines) - step))
        for pair in combinations(range(1, events.max() + 1), 2):
            first, second = (np.flatnonzero(events == event) for event in pair)
            labels = label_string(np.where(events == pair[1], pair[0], events).tolist())
            cosine = cosines[np.ix_(first, second)].mean()
            probability = math.exp(automaton.log_prob(labels))
            clusters = " + ".join(",".join(map(str, c + 1)) for c in (first, second))
            log_sim = math.log(max(cosine, COSINE_FLOOR) * probability)
            merged = merge == (first[0], second[0])
            rows.append((step + 1, clusters, labels, cosine, probability, log_sim, merged))
    columns = ["step", "clusters", "labels", "cosine", "probability", "log_sim", "merged"]
    table = pd.DataFrame(rows, columns=columns)
    return table.sort_values(["step", "log_sim"], ascending=[True, False], kind="stable")


def show_article(results: Results, shown: Article) -> None:
    """The paper's Figure 1: each sentence with its label, shaded by its event."""
    labels, wrapped = label_string(shown.gold), [textwrap.wrap(s, 49) for s in shown.sentences]
    height, top = sum(len(lines) + 0.6 for lines in wrapped), 0.0
    figure, (axes,) = panels([""], height=0.17 * height + 0.2)
    axes.set(xlim=(0, 1), ylim=(height, 0), frame_on=False, xticks=[], yticks=[])
    for lines, event, label in zip(wrapped, shown.gold, labels, strict=True):
        colour = COLOURS[(event - 1) % len(COLOURS)] if event else "white"
        axes.axhspan(top + 0.08, top + len(lines) + 0.52, color=colour, alpha=0.25, linewidth=0)
        tag = f"{label} {event}" if event else label
        axes.text(0.008, top + 0.35, tag, va="top")
        axes.text(0.11, top + 0.35, "\n".join(lines), va="top", parse_math=False)
        top += len(lines) + 0.6
    results.show_figure(
        "naughton_figure1",
        figure,
        title="Figure 1: an article and its events",
        caption=f"This model-written, model-labelled article reports {labels.count('N')} events "
        f"in {len(labels)} sentences. Beside each sentence stand its label and its event's number.",
        alt=f"The sentences of {shown.id}, shaded by event, with the label string {labels}.",
    )


def show_prefix_tree(results: Results, tree: Automaton, strings: list[str]) -> None:
    """Draw the tree of a few label strings."""
    results.show_figure(
        "naughton_prefix_tree",
        tree.to_figure(),
        title="A prefix tree, where learning starts",
        caption=f"The strings {', '.join(strings)} give {tree.n_states} states, one for each "
        "prefix. An edge shows its label and smoothed probability, a state its chance of stopping.",
        alt="A tree of states that branches from top to bottom, one label on each edge.",
    )


def show_automaton(results: Results, learned: Automaton, *, rule: str, corpus: str) -> None:
    """Draw what one merge rule learned from a corpus."""
    least = 0.1 if learned.n_states > 2 else 0
    results.show_figure(
        f"naughton_automaton_{rule}",
        learned.to_figure(least_probability=least),
        title=f"The automaton learned by the {rule if '-' in rule else rule.upper()} rule",
        caption=f"From all label strings of {corpus}, this rule keeps {learned.n_states} "
        + ("states." if learned.n_states > 1 else "state, which knows only each label's frequency.")
        + " The bold state is the start; under each number is the chance of stopping."
        + (f" Edges under {least} are left out." if least else ""),
        alt=f"A {learned.n_states}-state automaton: circles, and arrows labelled N, C, B and X.",
    )


def show_merge_steps(results: Results, steps: pd.DataFrame, *, states: int) -> None:
    """The paper's Figure 3, from the table that :func:`merge_steps` gives."""
    by_step = steps.groupby("step")
    overruled = (steps[steps["merged"]].set_index("step")["cosine"] < by_step["cosine"].max()).sum()
    view = steps.assign(probability=steps["probability"].map("{:.1e}".format))
    view["merged"] = view["merged"].map({True: "yes", False: ""})
    results.show_table(
        "naughton_figure3",
        view.rename(columns={"probability": "P(labels)", "log_sim": "log SIM"}),
        title="Figure 3: every candidate of every merge",
        caption=f"The opening of the article of Figure 1, under the {states}-state automaton that "
        "MDI learns from the other stories of the model-written sample. The automaton overrules "
        f"the highest cosine in {overruled} of {by_step.ngroups} steps.",
        data=steps.drop(columns="probability"),
    )
