"""Show effects on extracts as dots with intervals, a colour for each corpus."""

from typing import Any

import pandas as pd
from IPython.display import Markdown, display

from eventlib.study.paper_tables import PEER_NAMES
from eventlib.study.results import Results
from eventlib.study.style import interval_plot
from eventlib.study.wording import named, series

PEER_LABELS = {letter: f"{letter}: {name}" for letter, name in PEER_NAMES.items()}
_LAYOUT: dict[str, Any] = {"row": "method", "series": "corpus", "panel": "measure", "reference": 0}


def show_effects(
    results: Results, name: str, table: pd.DataFrame, *, title: str, caption: str, **layout: Any
) -> None:
    """Save a table of effects, and draw it, or the rows ``drawn`` in its place.

    ``xscale`` goes to the axes, and the rest of ``layout`` to :func:`interval_plot`.
    """
    if table.empty:
        display(Markdown(f"**{title}** This corpus has no cases that bear on it."))
        return
    layout = _LAYOUT | {"xlabel": "difference"} | layout
    drawn = named(layout.pop("drawn", table)).replace({layout["row"]: PEER_LABELS})
    xscale = layout.pop("xscale", None)
    figure = interval_plot(drawn, **layout)
    for axes in figure.axes if xscale else ():
        axes.set_xscale(xscale)
    alt = f"Dots with intervals: {layout['xlabel']}, for {series(drawn[layout['row']].unique())}."
    results.show_figure(name, figure, title=title, caption=caption, alt=alt, data=table)
