"""ECB+'s own event labels, on the topics that CEO left out: business, sport, show business, courts.

People labelled only the few sentences on a topic's main event. Most of those come early, so an
article is cut after the last of them in its opening, where a sentence without a label is likeliest
to have no event.
"""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from eventlib.corpora.ceo import labelled_file
from eventlib.documents import Article

OPENING = 6  # sentences


def read_openings(folder: Path, *, without_topics: Collection[str | None]) -> list[Article]:
    openings = []
    for path in sorted((folder / "ECB+_LREC2014" / "ECB+").glob("*/*.xml")):
        if path.parent.name not in without_topics:
            article = labelled_file(path)
            if labelled := [index for index, event in enumerate(article.gold[:OPENING]) if event]:
                end = labelled[-1] + 1
                kept = {"sentences": article.sentences[:end], "events": article.gold[:end]}
                openings.append(replace(article, id=path.stem, extra_events=None, **kept))  # type: ignore[arg-type]
    return openings
