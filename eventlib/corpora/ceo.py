"""CEO: ECB+ articles on calamities, in which people labelled the events of every sentence."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from eventlib.corpora.ecbplus import numbered_lines, stated_date
from eventlib.corpora.mentions import sentence_events
from eventlib.documents import Article


def read_ceo(folder: Path) -> list[Article]:
    """One event is one coreference chain of actions. The topic is ECB+'s, whose texts these are."""
    return [labelled_file(path) for path in sorted(folder.glob("ECB_CEO_t*/*.xml"))]


def read_ceo_labellings(folder: Path) -> list[list[Article]]:
    """The articles of the corpus's agreement study, each as its two annotators labelled it."""
    return [
        [labelled_file(path), labelled_file(folder / "ECB_CEO_IAA_2" / path.name)]
        for path in sorted(folder.glob("ECB_CEO_IAA_1/*.xml"))
    ]


def labelled_file(path: Path) -> Article:
    name = path.name.partition(".")[0]
    root = ElementTree.parse(path).getroot()
    lines = numbered_lines(root)
    sentences = groupby(root.iter("token"), key=lambda token: token.attrib["sentence"])
    line_of = {
        int(token.attrib["t_id"]): line
        for line, (_, tokens) in zip(range(len(lines)), sentences, strict=True)
        for token in tokens
    }
    # An "ecbplus" file opens with its address, which is no sentence.
    skipped, date = (1, stated_date(lines)) if name.endswith("plus") else (0, None)
    mentions = ((line_of[token] - skipped, chain) for token, chain in sorted(_mentions(root)))
    events, extra_events = sentence_events(
        len(lines) - skipped, (mention for mention in mentions if mention[0] >= 0)
    )
    return Article(
        id=f"ceo-{name}",
        sentences=tuple(lines.values())[skipped:],
        events=events,
        extra_events=extra_events,
        date=date,
        topic=name.partition("_")[0],
    )


def _mentions(root: ElementTree.Element) -> Iterator[tuple[int, str]]:
    """The first token and the chain of each action that is in one."""
    first_token = {
        markable.attrib["m_id"]: min(int(anchor.attrib["t_id"]) for anchor in markable)
        for markable in root.iterfind("Markables/*")
        if markable.tag.startswith("ACTION") and len(markable)
    }
    for relation in root.iterfind("Relations/*"):
        if relation.tag.endswith("COREF") and (target := relation.find("target")) is not None:
            for source in relation.iterfind("source"):
                if source.attrib["m_id"] in first_token:
                    yield first_token[source.attrib["m_id"]], target.attrib["m_id"]
