"""One extract of the sample, followed through the method. Sentences go by their reference place."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from eventlib.corpora.sample import sample_extracts
from eventlib.documents import Pick
from eventlib.errors import InputError
from eventlib.metrics.orders import average_continuity, kendall_tau
from eventlib.ordering.events import ACTION_VERBS
from eventlib.ordering.layers import LOWEST_SEPARATION
from eventlib.ordering.orderer import Orderer
from eventlib.ordering.peers import PEERS, Settings
from eventlib.ordering.tuned import default_settings
from eventlib.study.results import Results
from eventlib.study.style import GREY, VERMILION, legend_below, panels
from eventlib.study.wording import series
from eventlib.study.zhang.cases import prepare_cases
from eventlib.study.zhang.marked_text import marked_figure

SHOWN_UNITS, SHOWN_EVENTS = 8, 16
SWITCHES = ("entities", "events", "topic_continuity", "time_penalty", "event_lsa", "sentence_lsa")


def sample_orderer(extract: str, *, verbs: str, event_terms: str = ACTION_VERBS) -> Orderer:
    """The two-layer orderer for the sample's extract of that id."""
    extracts = {each.id: each for each in sample_extracts()}
    if extract not in extracts:
        raise InputError(f"extract must be one of {', '.join(extracts)}, not {extract!r}")
    return prepare_cases({"sample": [extracts[extract]]}, verbs=verbs, event_terms=event_terms)[
        0
    ].orderer


def _numbers(orderer: Orderer, picks: Sequence[Pick]) -> list[int]:
    return [orderer.extract.picks.index(pick) + 1 for pick in picks]


def _show(results: Results, name: str, figure: Figure, title: str, caption: str, alt: str) -> None:
    results.show_figure(f"zhang_{name}", figure, title=title, caption=caption, alt=alt)


def _heat_map(matrix: np.ndarray, rows: Sequence, columns: Sequence, x: str, scale: str) -> Figure:
    figure, (axes,) = panels([""], height=2.2 + 0.18 * len(rows))
    image = axes.imshow(matrix, aspect="auto", cmap="Blues")
    figure.colorbar(image, label=scale, location="top", aspect=25)
    has_words = any(isinstance(label, str) for label in columns)
    axes.set_yticks(range(len(rows)), [textwrap.shorten(str(x), 24, placeholder="…") for x in rows])
    axes.set_xticks(range(len(columns)), columns, rotation=90 if has_words else 0)
    axes.set_xlabel(x)
    return figure


def show_segments(results: Results, orderer: Orderer) -> None:
    """Figure 1, for the sentence that has entities in most segments."""
    sentence = max(orderer.sentences, key=lambda each: sum(map(bool, each.segments())))
    text = orderer.extract.sentence(orderer.picks[orderer.sentences.index(sentence)])
    events, notes = sentence.events(), []
    for j, entities in enumerate(sentence.segments()):
        notes.append(f"segment {j}: {', '.join(e.text for e in entities) or '(no entity)'}")
        for term, joined in events[j : j + 1]:
            notes.append(f"    event {j + 1}: {term} ({', '.join(sorted(e.text for e in joined))})")
    caption = f"{len(events)} event terms (bold) cut the sentence into segments. Each takes the "
    caption += "entities (underlined) of the nearest segment that has any, on either side."
    alt = "A sentence with its event terms and entities marked, then its segments and events."
    figure = marked_figure([("", text, sentence)], notes=notes)
    _show(results, "figure1", figure, "Figure 1: segments among event terms", caption, alt)


def show_event_matrix(results: Results, orderer: Orderer) -> None:
    """Figure 2, with the heaviest rows of each kind of event unit."""
    matrix, (terms, names, nouns) = orderer.event_matrix, orderer.units
    labels = [f"term: {term}" for term in terms]
    labels += [f"{'name' if each.named else 'noun'}: {each.text}" for each in names + nouns]
    weights = pd.Series((matrix**2).sum(axis=1))
    heaviest = weights[weights > 0].sort_values(ascending=False, kind="stable")
    rows = sorted(heaviest.groupby(lambda row: labels[row][:4]).head(SHOWN_UNITS).index)
    numbered = zip(_numbers(orderer, orderer.picks), orderer.events, strict=True)
    events = [f"{event.term} ({number})" for number, own in numbered for event in own]
    shown = [labels[row] for row in rows]
    drawn, events = matrix[rows, :SHOWN_EVENTS], events[:SHOWN_EVENTS]
    figure = _heat_map(drawn, shown, events, "event (sentence)", "weight by Eq. 5")
    caption = "Each event is a vector over the sources' terms, names and nouns, and "
    caption += (
        f"{(matrix == 0).mean():.0%} of the weights are zero. These are {len(events)} of the "
    )
    caption += f"extract's events, over the heaviest {len(rows)} of {len(labels)} event units."
    alt = "A heat map with event terms, names and nouns as rows and events as columns."
    _show(results, "figure2", figure, "Figure 2: events as vectors", caption, alt)


def show_utilities(results: Results, orderer: Orderer, settings: Settings, *, seed: int) -> None:
    """Eq. 8 at both layers: at the h that are tried and, for events, at every h."""
    layers = orderer.event_layer(settings, seed), orderer.sentence_layer(settings, seed)
    figure, grid = panels(["Events", "Sentences"], sharey=False)
    every = orderer.event_layer(replace(settings, every_h=True), seed)
    grid[0].plot(pd.Series(every.utilities), color=GREY, label="every h")
    for axes, layer in zip(grid, layers, strict=True):
        tried = pd.Series(layer.utilities, dtype=float).round(6)
        axes.plot(tried, "o", label="tried")
        best = tried[tried.index == layer.dimensions]
        axes.plot(best, "*", color=VERMILION, markersize=14, clip_on=False, label="chosen")
        axes.set(xlabel="dimensions kept, h", ylabel="utility Φ / Ψ", ylim=(0, None))
        axes.locator_params(axis="x", integer=True)
    legend_below(figure, grid[0])
    events, sentences = (layer.dimensions or "all" for layer in layers)
    caption = f"On one extract, Eq. 8 keeps {events} dimensions for events and {sentences} for "
    caption += f"sentences. Ψ has a floor of {LOWEST_SEPARATION}, which caps the utility."
    alt = "Utility against the number of dimensions, at the event and at the sentence layer."
    _show(results, "utility", figure, "How many dimensions does Eq. 8 keep?", caption, alt)


def show_sentence_matrix(
    results: Results, orderer: Orderer, settings: Settings, *, seed: int
) -> None:
    """Draw how much of each event cluster each sentence holds."""
    terms = np.array([event.term for own in orderer.events for event in own])
    memberships = orderer.event_layer(settings, seed).memberships[: len(terms)]
    surest = terms[np.argsort(-memberships.T.round(6), kind="stable")]
    labels = [", ".join(list(dict.fromkeys(ranked))[:2]) for ranked in surest]
    order = np.argsort(_numbers(orderer, orderer.picks))
    matrix = orderer.sentence_vectors(settings, seed)[order].T
    figure = _heat_map(matrix, labels, range(1, len(order) + 1), "sentence", "summed membership")
    caption = "Each sentence is the sum of its events' memberships of the event clusters. A row is "
    caption += "a cluster, named after its two surest terms."
    alt = "A heat map with event clusters as rows and sentences as columns."
    _show(results, "figure3", figure, "Figure 3: sentences as vectors", caption, alt)


def show_path(results: Results, orderer: Orderer, settings: Settings, *, seed: int) -> None:
    """Eq. 14's scores with sentences in the order chosen, so that blocks lie on the diagonal."""
    order = orderer.order(settings, seed=seed)
    path, numbers = [orderer.picks.index(pick) for pick in order], _numbers(orderer, order)
    blocks = orderer.sentence_layer(settings, seed).memberships.argmax(axis=1)[path]
    _, score = orderer.scores(settings)
    steps = np.array([score(*pair)[path] for pair in zip([None, *path], path, strict=False)])
    np.fill_diagonal(steps, np.nan)
    figure = _heat_map(steps, numbers, numbers, "next sentence", "score by Eq. 14")
    axes = figure.axes[0]
    axes.set_ylabel("anchor sentence")
    axes.plot(range(1, len(path)), range(len(path) - 1), "o-", color=VERMILION)
    members = [np.flatnonzero(blocks == block) for block in dict.fromkeys(blocks)]
    for low, high in ((places[0] - 0.5, places[-1] + 0.5) for places in members):
        axes.plot([low, high, high, low, low], [low, low, high, high, low], color="black")
    listed = " | ".join(" ".join(str(numbers[place]) for place in places) for places in members)
    caption = f"With {settings.event_clusters} event clusters, the order is {listed}, where the "
    caption += f"reference is 1 to {len(path)}. Boxes are blocks and dots the steps taken."
    alt = "A heat map of step scores with the blocks boxed and the chosen steps marked."
    _show(results, "path", figure, "The sentence blocks and the greedy path", caption, alt)


def order_table(orderer: Orderer, orders: dict[str, list[Pick]]) -> pd.DataFrame:
    """A row for each named order, with its τ and AC against the reference."""
    reference = orderer.extract.picks
    rows = [
        (name, " ".join(map(str, _numbers(orderer, order))))
        + (kendall_tau(reference, order), average_continuity(reference, order))
        for name, order in orders.items()
    ]
    return pd.DataFrame(rows, columns=["peer", "order", "tau", "ac"])


def show_orders(results: Results, orderer: Orderer, orders: dict[str, list[Pick]]) -> None:
    """Show the extract's sentences, with the place that each named order gives them."""
    table = order_table(orderer, orders)
    results.save("zhang_figure4", table)
    columns, rows = {"ref": orderer.extract.picks, **orders}, []
    for pick in orderer.extract.picks:
        places = "".join(f"{order.index(pick) + 1:3}" for order in columns.values()) + "  "
        rows.append((places, orderer.extract.sentence(pick), orderer.articles[pick[0]][pick[1]]))
    figure = marked_figure(rows, header="".join(f"{name:>3}" for name in columns))
    taus = series(f"{row.tau:.2f} for {row.peer}" for row in table.itertuples())
    caption = "The numbers give each sentence's place in the reference and in each peer's order. "
    caption += f"Event terms are bold and entities underlined. Kendall's τ is {taus}."
    alt = "An extract's sentences, each beside its place in the reference and in other orders."
    _show(results, "figure4", figure, "Figure 4: where each peer puts a sentence", caption, alt)


def peer_table(event_terms: str = ACTION_VERBS) -> pd.DataFrame:
    """Every setting of every peer, as the library runs it."""
    settings = {peer: default_settings(peer, event_terms) for peer in PEERS}
    table = pd.DataFrame([{"peer": peer, **asdict(own)} for peer, own in settings.items()])
    unused = table.columns.difference(["peer", "strategy"])
    table[unused] = table[unused].astype(object).where(table.strategy == "coherence", axis=0)
    return table


def show_peers(results: Results, table: pd.DataFrame) -> None:
    """Show which parts of the model each peer has, as in Table 2."""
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
        title="Table 2: the peer orderings",
        caption="These are the settings that we run. The alphas and cluster counts are each "
        "peer's best on ECB+. Peers C and D have one kind of similarity, so α3 and α4 do nothing "
        "for them; nor do α2 and the event clusters for C.",
    )
