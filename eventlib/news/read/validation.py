"""Check a record and make an Article or an Extract of it."""

import re
from collections.abc import Sequence
from typing import Any

from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.news.messages import brief
from eventlib.news.read.entries import MAX_ARTICLE_CHARACTERS
from eventlib.news.read.publication_dates import day_of
from eventlib.news.records import Record

_BODY = ("text", "sentences", "offsets", "events", "extra_events")
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def parse_article(record: Record) -> Article:
    """The record's own ``sentences`` are kept; otherwise its ``text`` is split."""
    text, sentences = record.get("text"), record.get("sentences")
    if "text" not in record and sentences is None:
        hint = ": it is an extract, for `order`" if "documents" in record else ""
        raise InputError(f"the record has neither 'text' nor 'sentences'{hint}")
    if text is not None and not isinstance(text, str):
        raise InputError(f"'text' must be a string, not {brief(text)}")
    if sentences is not None and not _is_strings(sentences):
        raise InputError(f"'sentences' must be a list of strings, not {brief(sentences)}")
    body = text or ""
    _check_characters(body if sentences is None else "".join(sentences))
    offsets = _spans(body) if sentences is None else _locate(sentences, body)
    if sentences is None:
        sentences = [body[start:end] for start, end in offsets]
    events, extra_events = record.get("events"), record.get("extra_events")
    if extra_events is not None:
        extra_events = tuple(
            _numbers(item, "extra_events") for item in _list(extra_events, "extra_events")
        )
    names = {key: _name(record.get(key)) for key in ("source", "topic")}
    identifier, day = record_id(record), day_of(record.get("date"))
    return Article(
        id=identifier,
        sentences=tuple(sentences),
        events=None if events is None else _numbers(events, "events"),
        extra_events=extra_events,
        date=day,
        source=names["source"] or _outlet(record),
        topic=names["topic"],
        text=text,
        offsets=offsets if text is not None and len(offsets) == len(sentences) else None,
        fields=_other_fields(record, _BODY, {"id": identifier, "date": day and str(day), **names}),
    )


def parse_extract(record: Record) -> Extract:
    """Sentences that come with no ``documents`` are each a document of their own."""
    if record.get("documents") is None:
        record = _with_bare_documents(record)
    documents = []
    for index, document in enumerate(_list(record["documents"], "documents")):
        try:
            documents.append(parse_article({"id": f"document-{index + 1}", **_object(document)}))
        except InputError as error:
            raise InputError(f"documents[{index}]: {error}") from error
    picks = []
    for pick in _list(record.get("extract"), "extract"):
        if not isinstance(pick, list) or len(pick) != 2:
            raise InputError(f"'extract' must hold [document, sentence] pairs, not {brief(pick)}")
        document, sentence = _numbers(pick, "extract")
        picks.append((document, sentence))
    identifier, topic = record_id(record), _name(record.get("topic"))
    fields = _other_fields(record, ("documents", "extract"), {"id": identifier, "topic": topic})
    return Extract(identifier, tuple(documents), tuple(picks), topic, fields)


def record_id(record: Record) -> str:
    if record.get("id") in (None, ""):
        raise InputError("the record has no 'id'")
    if (name := _name(record["id"])) is None:
        raise InputError(f"'id' must be a string or a number, not {brief(record['id'])}")
    return name


def _outlet(record: Record) -> str | None:
    """Where NewsAPI and news-please put it."""
    source = record.get("source")
    return _name(source.get("name") if isinstance(source, dict) else record.get("source_domain"))


def _with_bare_documents(record: Record) -> Record:
    if _is_strings(record.get("extract")):
        record = {**record, "sentences": record["extract"]}
    elif "extract" in record or not {"text", "sentences"} & record.keys():
        raise InputError("the record needs 'documents' and 'extract', or else bare 'sentences'")
    sentences = parse_article(record).sentences
    return {
        **{key: value for key, value in record.items() if key not in _BODY},
        "documents": [{"sentences": [sentence]} for sentence in sentences],
        "extract": [[index, 0] for index in range(len(sentences))],
    }


def _other_fields(record: Record, body: Sequence[str], parsed: Record) -> Record:
    """What must be written back as it came: unknown fields, a numeric id, a time of day."""
    return {
        key: value
        for key, value in record.items()
        if key not in body and (value is None or value != parsed.get(key))
    }


def _check_characters(text: str) -> None:
    if len(text) > MAX_ARTICLE_CHARACTERS:
        raise InputError(
            f"the article has {len(text):,} characters; the limit is {MAX_ARTICLE_CHARACTERS:,}"
        )
    if not text.isascii() and (half := _HALF_CHARACTER.search(text)):
        raise InputError(f"the text holds {half[0]!r}, which is half of a character")


def _spans(text: str) -> tuple[tuple[int, int], ...]:
    from eventlib.text.sentences import sentence_spans  # Only running text needs its word lists.

    return tuple(sentence_spans(text))


def _locate(sentences: list[str], text: str) -> tuple[tuple[int, int], ...]:
    """The places of the user's sentences in the text; none unless all are there, in order."""
    offsets, end = [], 0
    for sentence in sentences:
        if (start := text.find(sentence, end)) < 0:
            return ()
        end = start + len(sentence)
        offsets.append((start, end))
    return tuple(offsets)


def _is_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _name(value: Any) -> str | None:
    return str(value) if isinstance(value, str) or type(value) in (int, float) else None


def _object(document: Any) -> Record:
    if isinstance(document, dict):
        return document
    return {"sentences" if isinstance(document, list) else "text": document}


def _list(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"{name!r} must be a list, not {brief(value)}")
    return value


def _numbers(values: Any, name: str) -> tuple[int, ...]:
    for value in _list(values, name):
        if not re.fullmatch(r"\d{1,15}(\.0+)?", str(value)):
            raise InputError(f"{name!r} must hold whole numbers from 0, not {brief(value)}")
    return tuple(int(float(value)) for value in values)
