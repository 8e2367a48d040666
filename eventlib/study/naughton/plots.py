"""The figures of the Naughton replication."""

import textwrap

from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyArrowPatch
from matplotlib.path import Path

from eventlib.automata import Automaton, drawing
from eventlib.clustering.labels import label_string
from eventlib.documents import Article
from eventlib.study.style import BLUE, COLOURS, GREY, WIDTH, panels


def coloured_article(article: Article) -> Figure:
    wrapped = [textwrap.wrap(sentence, 92) for sentence in article.sentences]
    height = sum(len(lines) + 0.6 for lines in wrapped)
    figure, (axes,) = panels([""], height=0.185 * height + 0.2)
    axes.set(xlim=(0, 1), ylim=(height, 0))
    axes.axis("off")
    top = 0.0
    for lines, event, label in zip(wrapped, article.gold, label_string(article.gold), strict=True):
        if event:
            colour = COLOURS[(event - 1) % len(COLOURS)]
            axes.axhspan(top + 0.08, top + len(lines) + 0.52, color=colour, alpha=0.25, linewidth=0)
        tag = f"{label}  event {event}" if event else label
        axes.text(0.008, top + 0.35, tag, va="top", fontsize=9, weight="bold")
        axes.text(0.13, top + 0.35, "\n".join(lines), va="top", fontsize=9, parse_math=False)
        top += len(lines) + 0.6
    return figure


def automaton_diagram(automaton: Automaton, *, least_probability: float = 0) -> Figure:
    """The drawing that an automaton makes of itself in a notebook, as a figure for the report."""
    edges = [edge for edge in automaton.edges() if edge.probability >= least_probability]
    places, arrows = drawing.layout(edges, automaton.n_states)
    corner, far = drawing.bounds(places, arrows)
    size = far - corner
    figure, (axes,) = panels([""], height=min(WIDTH * size.imag / size.real, size.imag / 95, 7))
    axes.set(xlim=(corner.real, far.real), ylim=(far.imag, corner.imag), aspect="equal")
    axes.axis("off")
    text = {"ha": "center", "va": "center", "fontsize": 8}
    for arrow in arrows:
        path = Path([(p.real, p.imag) for p in arrow.curve], [Path.MOVETO, *[Path.CURVE4] * 3])
        axes.add_patch(
            FancyArrowPatch(
                path=path,
                arrowstyle="-|>",
                mutation_scale=10,
                color=GREY,
                lw=0.5 + 2 * arrow.weight,
            )
        )
        backing = {"color": "white", "pad": 0.5}
        axes.text(arrow.label_at.real, arrow.label_at.imag, arrow.label, text, bbox=backing)
    for state, (place, stop) in enumerate(zip(places, automaton.stop_probabilities(), strict=True)):
        centre = place.real, place.imag
        axes.add_patch(Circle(centre, drawing.RADIUS, fc="white", ec=BLUE, lw=1.2 if state else 3))
        axes.text(*centre, f"{state}\n{stop:.2f}", text)
    return figure
