"""Naughton's Table 1 and Zhang, Li and Lu's Table 3, each in its paper's rows and columns.

Every column of a paper becomes two, "... paper" and "... ours". Marks of significance stand in
further columns, "... paper stars" and "... ours stars", so that the values stay numbers.
``Results.show_table`` puts them back beside the values.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from eventlib.metrics.significance import stars
from eventlib.study.naughton import published as naughton
from eventlib.study.wording import NAMES
from eventlib.study.zhang import published as zhang

ALGORITHMS = {"baseline": "BL", "mdi": "SEQ"}
LINKAGES = {"average": "a-link", "complete": "c-link", "single": "s-link"}
# The names that compare_orderers gives to three of the paper's peers.
PEERS = {"random": "A", "chronological": "B", "two-layer": "I"}
PEER_NAMES = {
    "A": "random",
    "B": "by date",
    "C": "entities only",
    "D": "events only",
    "E": "no continuity",
    "F": "no time penalty",
    "G": "no LSA",
    "H": "LSA of events",
    "I": "full model",
}


class _Cell(NamedTuple):
    corpus: str
    row: str
    column: str
    paper: float
    paper_stars: str
    ours: float
    ours_stars: str


def as_table1(effects: pd.DataFrame) -> pd.DataFrame:
    """Naughton's Table 1 for each corpus: F1 in percent, by algorithm, rule for k and linkage.

    ``effects`` holds the methods' own F1, by ``corpus``, ``k`` and ``linkage``, and perhaps by
    ``setting``. A column ``p_holm`` gives our stars. "baseline" and "mdi" are the paper's BL and
    SEQ. Any other method adds rows, and stands in the first column if it has no linkage.
    """
    scores = _own_scores(effects, ["f1"])
    several_settings = len({score.get("setting") for score in scores}) > 1
    rules = list(dict.fromkeys(["correct", "best", *(score["k"] for score in scores)]))
    cells = []
    for score in sorted(scores, key=lambda s: (s["method"] not in ALGORITHMS, rules.index(s["k"]))):
        method, k = score["method"], score["k"]
        linkage = "average" if pd.isna(score.get("linkage")) else score["linkage"]
        corpus = NAMES.get(score["corpus"], score["corpus"])
        printed = naughton.F1.get((method, k, linkage), np.nan)
        cells.append(
            _Cell(
                corpus=f"{corpus} ({score['setting']})" if several_settings else corpus,
                row=f"{ALGORITHMS.get(method, method)} ({k} k)",
                column=LINKAGES.get(linkage, linkage),
                paper=round(100 * printed, 1),
                paper_stars="*" if method == "mdi" and not np.isnan(printed) else "",
                ours=round(100 * score["value"], 1),
                ours_stars=stars(score.get("p_holm", np.nan)),
            )
        )
    return _wide(cells, "algorithm")


def as_table3(effects: pd.DataFrame) -> pd.DataFrame:
    """Zhang, Li and Lu's Table 3 for each corpus: τ and AC at 200 and 400 words, by peer.

    ``effects`` holds the methods' own ``tau`` and ``ac`` on sets such as "spark-200". A set of no
    stated length stands under 200 words. A column ``p_holm`` gives our stars. Methods "A" to "I"
    are the paper's peers, and any other adds a row.
    """
    scores = _own_scores(effects, ["tau", "ac"])
    cells = []
    # The paper's own peers come first, within each corpus.
    for score in sorted(scores, key=lambda s: s["method"] not in {*PEERS, *PEER_NAMES}):
        peer = PEERS.get(score["method"], score["method"])
        length = zhang.length_of(score["corpus"]) or "200"
        family = zhang.family_of(score["corpus"])
        printed = zhang.printed(peer, length, score["measure"]) or "nan"
        cells.append(
            _Cell(
                corpus=NAMES.get(family, family),
                row=f"{peer}: {PEER_NAMES[peer]}" if peer in PEER_NAMES else peer,
                column=f"{length}w {NAMES[score['measure']]}",
                paper=float(printed.rstrip("*")),
                paper_stars=printed[len(printed.rstrip("*")) :],
                ours=round(score["value"], 3),
                ours_stars=stars(score.get("p_holm", np.nan)),
            )
        )
    columns = [f"{length}w {measure}" for length in zhang.CASES for measure in ("τ", "AC")]
    return _wide(cells, "peer", columns)


def _own_scores(effects: pd.DataFrame, measures: list[str]) -> list[dict[Any, Any]]:
    """The rows that are a method's own score, and no difference from another's."""
    if "against" in effects:
        effects = effects[effects["against"].isna()]
    return effects[effects["measure"].isin(measures)].to_dict("records")


def _wide(cells: list[_Cell], row_name: str, order: Iterable[str] = ()) -> pd.DataFrame:
    filled = [cell.column for cell in cells]
    columns = [column for column in dict.fromkeys([*order, *filled]) if column in filled]
    corpora = list(dict.fromkeys(cell.corpus for cell in cells))
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    for cell in sorted(cells, key=lambda cell: corpora.index(cell.corpus)):
        row = rows.setdefault((cell.corpus, cell.row), {"corpus": cell.corpus, row_name: cell.row})
        if f"{cell.column} ours" in row:
            raise ValueError(f"two scores for {cell.row} under {cell.column} on {cell.corpus}")
        row[f"{cell.column} paper"] = cell.paper
        row[f"{cell.column} ours"] = cell.ours
        row[f"{cell.column} paper stars"] = cell.paper_stars
        row[f"{cell.column} ours stars"] = cell.ours_stars
    values = [f"{column} {whose}" for column in columns for whose in ("paper", "ours")]
    marks = [f"{column} stars" for column in values]
    table = pd.DataFrame(list(rows.values()), columns=["corpus", row_name, *values, *marks])
    return table.fillna(dict.fromkeys(marks, ""))
