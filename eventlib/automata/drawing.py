"""An automaton as a picture, and as Graphviz source for those who would lay it out themselves."""

import cmath
import io
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_DRAWN_STATES = 40
RADIUS, LOOP = 27, 78
LABEL_WIDTH, LABEL_HEIGHT = 84, 24
# The text is large beside the states, so that a small automaton can be read on a phone.
UNITS_PER_INCH, MOST_INCHES, FONT_SIZE = 130, 28, 10


class Edge(NamedTuple):
    source: int
    symbol: Any
    target: int
    uses: int
    probability: float


class Arrow(NamedTuple):
    """A cubic curve through four points, with its label. Points are complex numbers, y down."""

    curve: tuple[complex, complex, complex, complex]
    label: str
    label_at: complex
    weight: float


def to_dot(edges: Sequence[Edge], stops: Sequence[float]) -> str:
    """Graphviz source, with each state's chance of stopping."""

    def quoted(text: str) -> str:
        escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        return '"' + escaped.replace("\n", "\\n") + '"'

    lines = ["digraph automaton {", "  rankdir=LR;", "  start [shape=point];", "  start -> 0;"]
    lines += [f'  {state} [label="{state}\\nstop {stop:.2f}"];' for state, stop in enumerate(stops)]
    lines += [
        f"  {e.source} -> {e.target} [label={quoted(f'{e.symbol} {e.probability:.2f}')}];"
        for e in edges
    ]
    return "\n".join([*lines, "}\n"])


def _layout(edges: Sequence[Edge], n_states: int) -> tuple[list[complex], list[Arrow]]:
    """A tree runs from top to bottom; any other automaton stands on a circle."""
    joined: dict[tuple[int, int], list[Edge]] = defaultdict(list)
    for edge in edges:
        joined[edge.source, edge.target].append(edge)
    is_tree = len(edges) == n_states - 1 and all(edge.source < edge.target for edge in edges)
    ring = max(110, 27 * n_states)
    places = (
        _tree_places(edges, n_states)
        if is_tree
        else [cmath.rect(-ring, 2 * math.pi * state / n_states) for state in range(n_states)]
    )
    arrows: list[Arrow] = []
    for (source, target), shared in joined.items():
        start, end = places[source], places[target]
        if source == target:
            outward = start / abs(start)
            left, right = outward * cmath.rect(1, -0.55), outward * cmath.rect(1, 0.55)
            curve = (
                start + RADIUS * left,
                start + LOOP * left,
                end + LOOP * right,
                end + RADIUS * right,
            )
            label_at = start + (LOOP + 20 * abs(outward.real)) * outward
        else:
            bend = (start + end) / 2 + (0 if is_tree else 38j * _unit(end - start))
            start, end = start + RADIUS * _unit(bend - start), end + RADIUS * _unit(bend - end)
            curve = start, (start + 2 * bend) / 3, (end + 2 * bend) / 3, end
            label_at = _free_place(start, bend, end, [arrow.label_at for arrow in arrows])
        label = "\n".join(f"{edge.symbol} {edge.probability:.2f}" for edge in shared)
        arrows.append(Arrow(curve, label, label_at, sum(edge.probability for edge in shared)))
    return places, arrows


def _free_place(start: complex, bend: complex, end: complex, taken: Sequence[complex]) -> complex:
    """A point on a quadratic curve that is clear of the labels so far, if there is one."""
    shares = (0.42, 0.22, 0.58, 0.75)
    points = [(1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in shares]
    for point in points:
        gaps = (point - other for other in taken)
        if all(abs(gap.real) > LABEL_WIDTH or abs(gap.imag) > LABEL_HEIGHT for gap in gaps):
            return point
    return points[0]


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _tree_places(edges: Sequence[Edge], n_states: int) -> list[complex]:
    children: dict[int, list[int]] = defaultdict(list)
    for edge in edges:
        children[edge.source].append(edge.target)
    places, column, pending = [0j] * n_states, 0, [(0, 0)]
    while pending:
        state, depth = pending.pop()
        places[state] = complex(160 * column, 110 * depth)
        column += not children[state]
        pending += [(child, depth + 1) for child in reversed(children[state])]
    return places


def to_figure(edges: Sequence[Edge], stops: Sequence[float]) -> "Figure":
    """A Matplotlib drawing, whose size grows with the number of states."""
    # Imported here, so that learning and scoring start without it.
    from matplotlib.figure import Figure
    from matplotlib.patches import Circle, FancyArrowPatch
    from matplotlib.path import Path

    places, arrows = _layout(edges, len(stops))
    points = [*places, *(arrow.label_at for arrow in arrows)]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    left, right, top, bottom = min(xs) - 40, max(xs) + 40, min(ys) - 52, max(ys) + 52
    inch = max(UNITS_PER_INCH, (right - left) / MOST_INCHES, (bottom - top) / MOST_INCHES)
    figure = Figure(figsize=((right - left) / inch, (bottom - top) / inch))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(left, right), ylim=(bottom, top))
    axes.set_axis_off()
    text: dict[str, Any] = {"ha": "center", "va": "center", "size": FONT_SIZE, "parse_math": False}
    for curve, label, at, weight in arrows:
        path = Path([(p.real, p.imag) for p in curve], [Path.MOVETO, *[Path.CURVE4] * 3])
        axes.add_patch(
            FancyArrowPatch(
                path=path, arrowstyle="-|>", mutation_scale=10, color="#666", lw=0.5 + 2 * weight
            )
        )
        axes.text(at.real, at.imag, label, bbox={"color": "white", "pad": 0.5}, **text)
    for state, (place, stop) in enumerate(zip(places, stops, strict=True)):
        centre = place.real, place.imag
        axes.add_patch(Circle(centre, RADIUS, fc="white", ec="#0072B2", lw=1.2 if state else 3))
        axes.text(*centre, f"{state}\n{stop:.2f}", **text)
    return figure


def as_svg(figure: "Figure") -> str:
    """The same bytes every time, with labels kept as text."""
    from matplotlib import rc_context

    svg = io.StringIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "automaton"}):
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()
