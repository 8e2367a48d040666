"""An automaton as text for other programs to draw: Graphviz source, and SVG for notebooks."""

import cmath
import html
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

MAX_DRAWN_STATES = 40
RADIUS = 21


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


def layout(edges: Sequence[Edge], n_states: int) -> tuple[list[complex], list[Arrow]]:
    """A tree runs left to right; any other automaton stands on a circle."""
    joined: dict[tuple[int, int], list[Edge]] = defaultdict(list)
    for edge in edges:
        joined[edge.source, edge.target].append(edge)
    is_tree = len(edges) == n_states - 1 and all(edge.source < edge.target for edge in edges)
    ring = max(110, 30 * n_states)
    places = (
        _tree_places(edges, n_states)
        if is_tree
        else [cmath.rect(-ring, 2 * math.pi * state / n_states) for state in range(n_states)]
    )
    arrows = []
    for (source, target), shared in joined.items():
        start, end = places[source], places[target]
        if source == target:
            outward = start / abs(start)
            left, right = outward * cmath.rect(1, -0.55), outward * cmath.rect(1, 0.55)
            curve = start + RADIUS * left, start + 75 * left, end + 75 * right, end + RADIUS * right
            label_at = start + (72 + 16 * abs(outward.real)) * outward
        else:
            bend = (start + end) / 2 + (0 if is_tree else 38j * _unit(end - start))
            start, end = start + RADIUS * _unit(bend - start), end + RADIUS * _unit(bend - end)
            curve = start, (start + 2 * bend) / 3, (end + 2 * bend) / 3, end
            along = 0.45 if is_tree else 0.35
            label_at = (1 - along) ** 2 * start + 2 * along * (1 - along) * bend + along**2 * end
        label = "\n".join(f"{edge.symbol} {edge.probability:.2f}" for edge in shared)
        arrows.append(Arrow(curve, label, label_at, sum(edge.probability for edge in shared)))
    return places, arrows


def _unit(vector: complex) -> complex:
    return vector / abs(vector)


def _tree_places(edges: Sequence[Edge], n_states: int) -> list[complex]:
    children: dict[int, list[int]] = defaultdict(list)
    for edge in edges:
        children[edge.source].append(edge.target)
    places, row, pending = [0j] * n_states, 0, [(0, 0)]
    while pending:
        state, depth = pending.pop()
        places[state] = complex(125 * depth, 62 * row)
        row += not children[state]
        pending += [(child, depth + 1) for child in reversed(children[state])]
    return places


def bounds(places: Sequence[complex], arrows: Sequence[Arrow]) -> tuple[complex, complex]:
    """The top left and bottom right corners of a drawing."""
    points = [*places, *(arrow.label_at for arrow in arrows)]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs) - 40, min(ys) - 40), complex(max(xs) + 40, max(ys) + 40)


def to_svg(edges: Sequence[Edge], stops: Sequence[float]) -> str:
    def text(label: str, at: complex) -> str:
        lines = label.split("\n")
        return "".join(
            f'<text x="{at.real:.0f}" y="{at.imag + 12 * index - 6 * len(lines) + 10:.0f}" '
            f'stroke="white" stroke-width="3" paint-order="stroke">{html.escape(line)}</text>'
            for index, line in enumerate(lines)
        )

    places, arrows = layout(edges, len(stops))
    corner, far = bounds(places, arrows)
    size = far - corner
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{size.real:.0f}" '
        f'viewBox="{corner.real:.0f} {corner.imag:.0f} {size.real:.0f} {size.imag:.0f}" '
        'style="max-width:100%;background:white;font:11px sans-serif" text-anchor="middle">'
        f"<title>An automaton of {len(stops)} states</title>"
        '<marker id="head" markerUnits="userSpaceOnUse" markerWidth="9" markerHeight="8" '
        'refX="9" refY="4" orient="auto"><path d="M0 0L9 4L0 8z" fill="#666"/></marker>'
    ]
    for arrow in arrows:
        first, *rest = (f"{point.real:.0f} {point.imag:.0f}" for point in arrow.curve)
        parts.append(
            f'<path d="M{first}C{" ".join(rest)}" fill="none" stroke="#666" '
            f'stroke-width="{0.5 + 2 * arrow.weight:.1f}" marker-end="url(#head)"/>'
        )
    parts += [text(arrow.label, arrow.label_at) for arrow in arrows]
    for state, (place, stop) in enumerate(zip(places, stops, strict=True)):
        parts.append(
            f'<circle cx="{place.real:.0f}" cy="{place.imag:.0f}" r="{RADIUS}" fill="white" '
            f'stroke="#0072B2" stroke-width="{1.5 if state else 4}"/>'
            + text(f"{state}\n{stop:.2f}", place)
        )
    return "".join([*parts, "</svg>"])
