"""One extract of the sample, followed through the method. Sentences go by their reference place."""

from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from eventlib.corpora.sample import sample_extracts
from eventlib.documents import Pick
from eventlib.errors import InputError
from eventlib.evaluation.orders import average_continuity, kendall_tau
from eventlib.ordering.layers import LOWEST_SEPARATION
from eventlib.ordering.orderer import Orderer
from eventlib.ordering.peers import PEERS, Settings
from eventlib.study.results import Results
from eventlib.study.style import GREY, VERMILION, legend_below, panels
from eventlib.study.zhang.cases import prepare
from eventlib.study.zhang.marked_text import orders_figure, segments_figure
from eventlib.tasks.two_layer import default_settings

FROM_SAMPLE = "The text is from the model-written sample."
SHOWN_UNITS = 14
SWITCHES = ("entities", "events", "topic_continuity", "time_penalty", "event_lsa", "sentence_lsa")


def sample_orderer(extract: str, *, verbs: str) -> Orderer:
    extracts = {each.id: each for each in sample_extracts()}
    if extract not in extracts:
        raise InputError(f"extract must be one of {', '.join(extracts)}, not {extract!r}")
    return prepare({"sample": [extracts[extract]]}, verbs=verbs)[0].orderer


def _numbers(orderer: Orderer, picks: Sequence[Pick]) -> list[int]:
    return [orderer.extract.picks.index(pick) + 1 for pick in picks]


def _heat_map(
    matrix: np.ndarray, rows: Sequence, columns: Sequence, *, xlabel: str, scale: str
) -> Figure:
    figure, (axes,) = panels([""], height=1.7 + 0.15 * len(rows))
    figure.colorbar(axes.imshow(matrix, aspect="auto", cmap="Blues"), label=scale)
    axes.set_yticks(range(len(rows)), rows, size=8)
    axes.set_xticks(range(len(columns)), columns, size=8, rotation=90 * (len(columns) > 15))
    axes.set_xlabel(xlabel)
    return figure


def show_segments(results: Results, orderer: Orderer) -> None:
    """Figure 1, for the sentence that has entities in most segments."""
    filled = [sum(map(bool, sentence.segments())) for sentence in orderer.sentences]
    index = filled.index(max(filled))
    sentence = orderer.sentences[index]
    results.show_figure(
        "zhang_figure1",
        segments_figure(orderer.extract.sentence(orderer.picks[index]), sentence),
        title="Figure 1: Segments among event terms",
        caption=f"{len(sentence.terms)} event terms (bold) cut the sentence into "
        f"{len(sentence.terms) + 1} segments. Each term takes the entities (underlined) of the "
        f"nearest segment that has any, on either side. {FROM_SAMPLE}",
        alt="A sentence with its event terms and entities marked, then its segments and events.",
    )


def show_event_matrix(results: Results, orderer: Orderer) -> None:
    """Figure 2, with the heaviest rows of each kind of event unit."""
    matrix, units = orderer.event_matrix, orderer.units
    labels = [f"term: {term}" for term in units.terms]
    labels += [f"name: {name.text}" for name in units.names]
    labels += [f"noun: {noun.text}" for noun in units.nouns]
    weights = pd.Series((matrix**2).sum(axis=1))
    heaviest = weights[weights > 0].sort_values(ascending=False, kind="stable")
    rows = sorted(heaviest.groupby(lambda row: labels[row][:4]).head(SHOWN_UNITS).index)
    numbers = _numbers(orderer, orderer.picks)
    events = [
        f"{x.term} ({n})" for n, own in zip(numbers, orderer.events, strict=True) for x in own
    ]
    results.show_figure(
        "zhang_figure2",
        _heat_map(
            matrix[rows],
            [labels[row] for row in rows],
            events,
            xlabel="event (sentence)",
            scale="weight by Eq. 5",
        ),
        title="Figure 2: The eu-by-event matrix",
        caption=f"The extract's {len(events)} events over the heaviest {len(rows)} of the document "
        f"set's {len(labels)} event units. {(matrix == 0).mean():.0%} of the whole matrix is zero. "
        f"{FROM_SAMPLE}",
        alt="A heat map with event terms, names and nouns as rows and events as columns.",
    )


def show_utilities(results: Results, orderer: Orderer, settings: Settings, *, seed: int) -> None:
    """Eq. 8 at both layers: at the h that are tried, and at every h."""
    every = replace(settings, every_h=True)
    layers = {
        "events": orderer.event_layer(settings, seed),
        "sentences": orderer.sentence_layer(settings, seed),
    }
    layers = {name: layer for name, layer in layers.items() if layer.utilities}
    figure, grid = panels([f"Layer of {name}" for name in layers], sharey=False)
    grid[0].plot(pd.Series(orderer.event_layer(every, seed).utilities), color=GREY, label="every h")
    for axes, layer in zip(grid, layers.values(), strict=True):
        tried = pd.Series(layer.utilities).round(6)
        axes.plot(tried, "o", label="tried")
        best = tried[[layer.dimensions]]
        axes.plot(best, "*", color=VERMILION, markersize=14, clip_on=False, label="chosen")
        axes.set(xlabel="dimensions kept, h", ylabel="utility Φ / Ψ", ylim=(0, None))
        axes.locator_params(axis="x", integer=True)
    legend_below(figure, grid[0])
    chosen = " and ".join(
        f"{layer.dimensions} of {max(layer.utilities)} dimensions for {name}"
        for name, layer in layers.items()
    )
    results.show_figure(
        "zhang_utility",
        figure,
        title="The utility of Eq. 8 against the number of dimensions",
        caption=f"On one extract of the model-written sample, Eq. 8 keeps {chosen}. Ψ has a "
        f"floor of {LOWEST_SEPARATION}, which caps the utility.",
        alt="Utility against the number of dimensions, at the event and at the sentence layer.",
    )


def show_sentence_matrix(
    results: Results, orderer: Orderer, settings: Settings, *, seed: int
) -> None:
    """Figure 3. A cluster is labelled with the terms of its surest events."""
    terms = np.array([event.term for own in orderer.events for event in own])
    memberships = orderer.event_layer(settings, seed).memberships[: len(terms)]
    labels = [
        ", ".join(list(dict.fromkeys(terms[np.argsort(-column.round(6), kind="stable")]))[:2])
        for column in memberships.T
    ]
    order = np.argsort(_numbers(orderer, orderer.picks))
    matrix = orderer.sentence_vectors(settings, seed)[order].T
    results.show_figure(
        "zhang_figure3",
        _heat_map(
            matrix, labels, range(1, len(order) + 1), xlabel="sentence", scale="summed membership"
        ),
        title="Figure 3: The EC-by-sentence matrix",
        caption=f"{len(order)} sentences over {len(labels)} event clusters, each named after its "
        f"two surest terms. An event's highest membership averages "
        f"{memberships.max(axis=1).mean():.2f}. {FROM_SAMPLE}",
        alt="A heat map with event clusters as rows and sentences as columns.",
    )


def show_path(results: Results, orderer: Orderer, settings: Settings, *, seed: int) -> None:
    """Eq. 14's scores with sentences in the order chosen, so that blocks lie on the diagonal."""
    order = orderer.order(settings, seed=seed)
    path = [orderer.picks.index(pick) for pick in order]
    blocks = orderer.sentence_layer(settings, seed).memberships.argmax(axis=1)[path]
    _, score = orderer.scores(settings)
    steps = np.array([score(*pair)[path] for pair in zip([None, *path], path, strict=False)])
    np.fill_diagonal(steps, np.nan)
    numbers = _numbers(orderer, order)
    figure = _heat_map(steps, numbers, numbers, xlabel="next sentence", scale="score by Eq. 14")
    figure.set_figheight(4.5)
    axes = figure.axes[0]
    axes.set_ylabel("anchor sentence")
    axes.plot(range(1, len(path)), range(len(path) - 1), "o-", color=VERMILION)
    members = [np.flatnonzero(blocks == block) for block in dict.fromkeys(blocks)]
    for places in members:
        low, high = places[0] - 0.5, places[-1] + 0.5
        axes.plot([low, high, high, low, low], [low, low, high, high, low], color="black")
    listed = " | ".join(" ".join(str(numbers[place]) for place in places) for places in members)
    results.show_figure(
        "zhang_path",
        figure,
        title="The sentence blocks and the greedy path",
        caption=f"With {settings.event_clusters} event clusters and {len(members)} blocks, the "
        f"order is {listed}, where the reference is 1 to {len(path)}. "
        f"Boxes are blocks and dots the steps taken. {FROM_SAMPLE}",
        alt="A heat map of step scores with the blocks boxed and the chosen steps marked.",
    )


def order_table(orderer: Orderer, orders: dict[str, list[Pick]]) -> pd.DataFrame:
    reference = orderer.extract.picks
    rows = [
        (name, " ".join(map(str, _numbers(orderer, order))))
        + (kendall_tau(reference, order), average_continuity(reference, order))
        for name, order in orders.items()
    ]
    return pd.DataFrame(rows, columns=["peer", "order", "tau", "ac"])


def show_orders(results: Results, orderer: Orderer, orders: dict[str, list[Pick]]) -> None:
    table = order_table(orderer, orders)
    results.save("zhang_figure4", table)
    taus = ", ".join(f"{row.peer} {row.tau:.2f}" for row in table.itertuples())
    results.show_figure(
        "zhang_figure4",
        orders_figure(orderer, orders),
        title="Figure 4: One extract, and where each peer puts its sentences",
        caption=f"Event terms are bold and entities underlined. Kendall's τ: {taus}. {FROM_SAMPLE} "
        "Its reference order is a model's too, and one extract is no evidence.",
        alt="An extract's sentences, each beside its place in the reference and in other orders.",
    )


def peer_table() -> pd.DataFrame:
    """Every setting of every peer, as the library runs it."""
    table = pd.DataFrame([{"peer": peer, **asdict(default_settings(peer))} for peer in PEERS])
    unused = table.columns.difference(["peer", "strategy"])
    table[unused] = table[unused].astype(object).where(table.strategy == "coherence", axis=0)
    return table


def show_peers(results: Results, table: pd.DataFrame) -> None:
    results.save("zhang_table2", table)
    parts = [
        ", ".join(name.replace("_", " ").replace("lsa", "LSA") for name in SWITCHES if row[name])
        if row.strategy == "coherence"
        else f"{row.strategy} order"
        for _, row in table.iterrows()
    ]
    alphas = table.filter(like="alpha").dropna().astype(str).agg(", ".join, axis=1)
    counts = table.filter(like="clusters").rename(columns=lambda name: name.replace("_", " "))
    results.show_table(
        "zhang_table2",
        table[["peer"]].assign(uses=parts, **{"α2, α3, α4, α5": alphas}).join(counts),
        title="Table 2: The peer orderings",
        caption="Generated from the settings that are run. The alphas and cluster counts are each "
        "peer's best on ECB+. Peers C and D have one kind of similarity, so α3 and α4 do nothing "
        "for them; nor do α2 and the event clusters for C.",
    )
