"""Read VerbOcean's scored relations between verbs (Chklovski and Pantel 2004)."""

import re
from pathlib import Path

from eventlib.corpora.sources import SOURCES, source_folder

# Comments, and the pairs marked [unk] or [low-vol], do not match.
_LINE = re.compile(
    r"^([^#\s]\S*) \[(similar|stronger-than|happens-before|can-result-in|opposite-of)\] "
    r"(\S+) :: ([\d.]+)",
    re.MULTILINE,
)


def read_verbocean(path: Path | None = None) -> dict[str, dict[tuple[str, str], float]]:
    """For each relation, the raw score of each ordered pair of verbs."""
    path = path or source_folder("verbocean") / SOURCES["verbocean"].paths[0]
    relations: dict[str, dict[tuple[str, str], float]] = {}
    for first, relation, second, score in _LINE.findall(path.read_text(encoding="utf-8")):
        relations.setdefault(relation, {})[first, second] = float(score)
    return relations
