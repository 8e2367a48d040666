"""Time peer I against the parsing that it needs, and at ten times the sentences.

Uses SPARK's 400-word extracts if they have been fetched, and otherwise the sample's.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from report import interleaved, peak_megabytes, write_results

from eventlib.corpora.lexicons import _load_lexicon, resolve_verbs
from eventlib.corpora.sources import is_present
from eventlib.documents import Extract
from eventlib.ordering.lexicon import Lexicon
from eventlib.ordering.orderer import Orderer, Reader
from eventlib.ordering.parsing import Parse, parse_sentences
from eventlib.ordering.tuned import default_settings
from eventlib.study.loading import load_extracts

EXTRACTS = 10
REPEATS = 5

Parses = dict[Sequence[str], list[Parse]]


def parse(extracts: Sequence[Extract]) -> Parses:
    articles = (article for extract in extracts for article in extract.documents)
    return {article.sentences: parse_sentences(article.sentences) for article in articles}


def order(extracts: Sequence[Extract], parses: Parses, unused: list[Lexicon]) -> None:
    """All but parsing: find events, cluster and order. A used lexicon would know the answers."""
    lexicon = unused.pop()
    for extract in extracts:
        reader = Reader(parses.__getitem__, lexicon)
        Orderer(extract, reader.read(extract), lexicon).order(default_settings())


def joined(extracts: Sequence[Extract]) -> Extract:
    """One extract with the sentences and the sources of them all."""
    documents, picks = [], []
    for extract in extracts:
        picks += [(len(documents) + document, place) for document, place in extract.picks]
        documents += extract.documents
    return replace(extracts[0], documents=tuple(documents), picks=tuple(picks))


def main() -> None:
    corpus = "spark" if is_present("spark") else "sample"
    extracts = load_extracts(corpus, seed=0)[f"{corpus}-400"][:EXTRACTS]
    parses, large, count = parse(extracts), joined(extracts), len(extracts)
    lexicons = [_load_lexicon.__wrapped__(resolve_verbs("auto")) for _ in range(2 * REPEATS + 3)]
    apart, as_one = (partial(order, some, parses, lexicons) for some in (extracts, [large]))
    apart()  # WordNet reads its files on first use.
    times = interleaved({"parse": partial(parse, extracts), "apart": apart, "one": as_one}, REPEATS)

    measures = [
        (f"parse the sources of a {corpus}-400 extract", times["parse"] / count, "s"),
        ("order it with peer I after parsing", times["apart"] / count, "s"),
        ("ordering over parsing", times["apart"] / times["parse"], "times"),
        (f"peak memory, {count} extracts in turn", peak_megabytes(apart), "MB"),
        (f"order {count} extracts as one ({len(large.picks)} sentences)", times["one"], "s"),
        (f"peak memory, {count} as one", peak_megabytes(as_one), "MB"),
    ]
    write_results("ordering", measures)


if __name__ == "__main__":
    main()
