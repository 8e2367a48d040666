"""Exhibits that show the method and the agreement tool on the model-written sample."""

import pandas as pd

from eventlib.automata import Automaton
from eventlib.clustering.labels import label_string
from eventlib.documents import Article
from eventlib.study.naughton import plots
from eventlib.study.prose import estimates
from eventlib.study.results import Results


def article(results: Results, shown: Article) -> None:
    labels = label_string(shown.gold)
    results.show_figure(
        "naughton_figure1",
        plots.coloured_article(shown),
        title="Figure 1: an article and its events",
        caption=f"This model-written, model-labelled article reports {labels.count('N')} events "
        f"in {len(labels)} sentences. N marks a new event, C one continued, B a back-reference "
        "and X no event.",
        alt=f"The sentences of {shown.id}, shaded by event, with the label string {labels}.",
    )


def prefix_tree(results: Results, tree: Automaton, strings: list[str]) -> None:
    results.show_figure(
        "naughton_prefix_tree",
        plots.automaton_diagram(tree),
        title="A prefix tree, where learning starts",
        caption=f"The strings {', '.join(strings)} give {tree.n_states} states, one for each "
        "prefix. An edge shows its label and smoothed probability, a state its chance of stopping.",
        alt="A tree of states that branches from left to right, one label on each edge.",
    )


def automaton(results: Results, learned: Automaton, *, rule: str, corpus: str) -> None:
    least = 0.1 if learned.n_states > 2 else 0
    results.show_figure(
        f"naughton_automaton_{rule}",
        plots.automaton_diagram(learned, least_probability=least),
        title=f"The automaton learned by the {rule} rule",
        caption=f"From all label strings of {corpus}, this rule keeps {learned.n_states} "
        + ("states." if learned.n_states > 1 else "state, which is blind to the order of labels.")
        + " The bold state is the start; under each number is the chance of stopping."
        + (f" Edges under {least} are left out." if least else ""),
        alt=f"A {learned.n_states}-state automaton: circles, and arrows labelled N, C, B and X.",
    )


def merge_steps(results: Results, steps: pd.DataFrame, *, states: int) -> None:
    results.save("naughton_figure3", steps.drop(columns="probability"))
    by_step = steps.groupby("step")
    overruled = (steps[steps["merged"]].set_index("step")["cosine"] < by_step["cosine"].max()).sum()
    view = steps.assign(
        probability=steps["probability"].map("{:.1e}".format),
        merged=steps["merged"].map({True: "merged", False: ""}),
    )
    results.show_table(
        "naughton_figure3",
        view.rename(columns={"probability": "P(labels)", "log_sim": "log SIM", "merged": ""}),
        title="Figure 3: every candidate of every merge",
        caption=f"The opening of the article of Figure 1, under the {states}-state automaton that "
        "MDI learns from the other stories of the model-written sample. The automaton overrules "
        f"the highest cosine in {overruled} of {by_step.ngroups} steps.",
    )


def kappas(results: Results, table: pd.DataFrame, *, own_files: bool) -> None:
    results.save("naughton_kappa", table)
    values = estimates(table, ("kappa", "low", "high"), by=["label"])
    weakest = table.iloc[1:].sort_values("kappa")["label"].iloc[0]
    who = (
        "your two labellings"
        if own_files
        else "two independent model labellings of the model-written sample. They are two runs of "
        "one model, and say nothing about how well people agree"
    )
    results.show_table(
        "naughton_kappa",
        table[["label", "published"]].assign(ours=[f"{value:.2f}" for value in values.values()]),
        title="Agreement: Fleiss's kappa",
        caption=f"Kappa is {values['all']:.2f} overall and lowest for {weakest}, between {who}.",
    )


def disagreements(results: Results, table: pd.DataFrame, *, shown: int) -> None:
    examples = table.drop_duplicates("article").head(shown)
    results.show_table(
        "naughton_figure4",
        examples,
        title="Figure 4: sentences on which the labellings disagree",
        caption=f"The labels differ on {len(table)} sentences. Here is the first in each of "
        f"{len(examples)} articles, with either side's event number and label.",
    )
