"""Orders that need only a sentence's place in its article and the article's date.

Corpora list an extract's sentences, and often its articles, in an order that gives the answer
away. So ties are broken by a checksum of the text, never by where something is listed.
"""

import datetime
import zlib

from eventlib.documents import Extract, Pick


def neutral_order(extract: Extract) -> list[Pick]:
    """The picks by article and then by place, the articles in an order that only their text sets.

    A method that starts from this list cannot depend on how picks or articles were listed.
    """
    checksums = {
        document: zlib.crc32(ascii(extract.documents[document].sentences).encode())
        for document, _ in extract.picks
    }

    def key(pick: Pick) -> tuple[int, str, Pick]:
        return checksums[pick[0]], extract.documents[pick[0]].id, pick

    return sorted(extract.picks, key=key)


def relative_position(extract: Extract, pick: Pick) -> float:
    """The share of its article's sentences that come before this one."""
    document, sentence = pick
    return sentence / len(extract.documents[document].sentences)


def by_position(extract: Extract) -> list[Pick]:
    """Sort by relative position in the source article."""
    return sorted(neutral_order(extract), key=lambda pick: relative_position(extract, pick))


def chronologically(extract: Extract) -> list[Pick]:
    """Peer B: article by article in order of date, undated ones last, each in its own order."""
    return sorted(
        neutral_order(extract),
        key=lambda pick: extract.documents[pick[0]].date or datetime.date.max,
    )
