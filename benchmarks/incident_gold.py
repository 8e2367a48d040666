"""The labelled reports that `incidents` is measured on, their split, and the measures.

The folder holds gva.jsonl.gz, iraq.jsonl.gz and muc.jsonl.gz, with one report a line. Nothing
here downloads them, and docs/data.md says where they are from.
"""

import gzip
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from eventlib.metrics.significance import Estimate, bootstrap

Row = dict[str, Any]
GIVEN = ("id", "date", "title", "source", "text")
SOURCES = {
    "gva": "US shootings from the Gun Violence Archive (Postma, Ilievski and Vossen, SemEval-2018)",
    "iraq": "headlines cited by UCDP's Georeferenced Event Dataset (Sundberg and Melander 2013)",
    "muc": "messages of MUC-3 and MUC-4 with one incident each",
}


def read_gold(folder: Path, corpus: str, *, held_out: bool) -> list[Row]:
    """One half of a corpus. All the reports of an incident are in the same half.

    Held out are gva's incidents of January to June, iraq's that were first reported in an odd
    year, and muc's messages with an odd number.
    """
    with gzip.open(folder / f"{corpus}.jsonl.gz", "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    if corpus == "gva":
        return [row for row in rows if (int(row["incident_date"][5:7]) <= 6) == held_out]
    if corpus == "muc":
        return [row for row in rows if int(row["id"][-1]) % 2 == held_out]
    latest_first = sorted(rows, key=lambda row: row["date"], reverse=True)
    first_year = {row["incident"]: int(row["date"][:4]) for row in latest_first}
    return [row for row in rows if first_year[row["incident"]] % 2 == held_out]


def without_gold(rows: Sequence[Row]) -> list[Row]:
    return [{key: row[key] for key in GIVEN if key in row} for row in rows]


def pair_counts(rows: Sequence[Row], found: Mapping[str, Hashable]) -> np.ndarray:
    """For each report, its partners: rightly linked, linked, and in the gold.

    ``found`` gives a report's incident by its id. A report that it lacks is alone.
    """
    guesses = [found.get(row["id"], ("alone", row["id"])) for row in rows]
    truths = [row["incident"] for row in rows]
    labellings = (list(zip(guesses, truths, strict=True)), guesses, truths)
    sizes = [Counter(labels) for labels in labellings]
    columns = [
        [size[label] - 1 for label in labels]
        for size, labels in zip(sizes, labellings, strict=True)
    ]
    return np.array(columns).T


def f1_of(totals: np.ndarray) -> np.ndarray:
    return 2 * totals[:, 0] / (totals[:, 1] + totals[:, 2])


def pair_f1(rows: Sequence[Row], found: Mapping[str, Hashable]) -> Estimate:
    return bootstrap(pair_counts(rows, found), (row["incident"] for row in rows), f1_of)


def is_right(fact: str, found: Any, row: Row) -> bool:
    """The gold has 0 where nobody was hurt, so a toll that no report gives counts as 0."""
    if fact == "date":
        return bool(found == row["incident_date"])
    if fact == "place":  # The Archive may give a second name in brackets.
        return found is not None and _town(found) in map(_town, row["place"].split("("))
    return bool((found or 0) == row[fact])


def _town(name: str) -> str:
    """The Archive writes "Saint" in full."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    for short, full in (("st", "saint"), ("ft", "fort"), ("mt", "mount")):
        plain = re.sub(rf"\b{short}\b", full, plain)
    return re.sub("[^a-z]", "", plain)
