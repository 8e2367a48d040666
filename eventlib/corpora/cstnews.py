"""CSTNews: extracts that people chose and ordered from news in Brazilian Portuguese."""

import datetime
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from eventlib.corpora.alignment import copied_from, is_multi_document
from eventlib.documents import Article, Extract, Pick

SET = "cstnews"

_ARTICLE_NAME = re.compile(r"(?P<id>D\d+_C\d+)_(?P<outlet>[A-Za-z]+)(_(?P<date>\d\d-\d\d-\d{4}))?")
_SOURCE_TAG = re.compile(r"<(D\d+_C\d+)[^>\n]*>?")


def read_cstnews(folder: Path) -> dict[str, list[Extract]]:
    """The extracts that are long enough, and mixed enough, for their order to be a problem."""
    extracts = read_cstnews_extracts(folder)
    return {SET: [each for each in extracts if is_multi_document(each.picks, fewest_articles=2)]}


def read_cstnews_extracts(folder: Path) -> list[Extract]:
    """Every extract that a person chose and ordered: five a story, and one made from an abstract.

    A story is a topic. Its extracts have the same documents, so their picks can be compared. The
    corpus's extracts that a system chose and a person reordered are not read.
    """
    extracts = []
    for story in sorted(folder.glob("experiments/C*")):
        topic = story.name.partition("_")[0]
        articles = sorted(story.glob("Textos-fonte segmentados/D*.seg"))
        documents = tuple(_article(path, topic) for path in articles)
        for name, path in _extract_files(story):
            picks = tuple(dict.fromkeys(_picks(path, documents)))
            extracts.append(Extract(f"{SET}-{topic}-{name}", documents, picks, topic))
    return extracts


def _extract_files(story: Path) -> Iterator[tuple[str, Path]]:
    for path in sorted(story.glob("Sumarios/Novos sumarios/Extratos/Extrato *.txt")):
        yield path.stem.removeprefix("Extrato "), path
    for path in story.glob("Sumarios/C*_extrato_humano.txt"):
        yield "abstract", path


def _article(path: Path, topic: str) -> Article:
    name = _ARTICLE_NAME.match(path.name)
    assert name, f"the pinned files are all named alike, unlike {path.name}"
    date = datetime.datetime.strptime(name["date"], "%d-%m-%Y").date() if name["date"] else None
    return Article(
        f"{SET}-{name['id']}", _lines(path), date=date, source=name["outlet"], topic=topic
    )


def _picks(path: Path, documents: Sequence[Article]) -> Iterator[Pick]:
    """Some tags name the wrong source, so a tag only decides between sentences that match alike."""
    for line in _lines(path):
        closest = copied_from(_SOURCE_TAG.sub("", line), documents)
        tagged = {f"{SET}-{name}" for name in _SOURCE_TAG.findall(line)}
        if closest:
            yield next((pick for pick in closest if documents[pick[0]].id in tagged), closest[0])


def _lines(path: Path) -> tuple[str, ...]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:  # The corpus mixes these two encodings.
        text = path.read_text(encoding="cp1252")
    return tuple(line.strip() for line in text.split("\n") if line.strip())
