"""Time peer I against the parsing that it needs, and at ten times the sentences.

Uses SPARK's 400-word extracts if they have been fetched, and otherwise the sample's.
"""

import time
import tracemalloc
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import median

from report import write_results

from eventlib.corpora.sources import is_present
from eventlib.documents import Extract
from eventlib.ordering.orderer import Orderer, Reader
from eventlib.ordering.parsing import parse_sentences
from eventlib.study.extract_sets import extract_sets
from eventlib.tasks.two_layer import default_settings, load_lexicon

EXTRACTS = 20
SCALE = 10


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def parse_then_order(extract: Extract) -> tuple[Callable[[], object], Callable[[], object]]:
    """The two stages. The second does all but parse: it finds events, clusters and orders."""
    parses = {}

    def parse() -> None:
        parses.update((x.sentences, parse_sentences(x.sentences)) for x in extract.documents)

    def order() -> object:
        reader = Reader(parses.__getitem__, load_lexicon())
        return Orderer(extract, reader.read(extract), reader.lexicon).order(default_settings())

    return parse, order


def joined(extracts: Sequence[Extract]) -> Extract:
    """One extract with the sentences and the sources of them all."""
    documents, picks = [], []
    for extract in extracts:
        picks += [(len(documents) + document, place) for document, place in extract.picks]
        documents += extract.documents
    return replace(extracts[0], documents=tuple(documents), picks=tuple(picks))


def peak_megabytes(action: Callable[[], object]) -> float:
    tracemalloc.start()
    action()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    corpus = "spark" if is_present("spark") else "sample"
    warm_up, *extracts = extract_sets(corpus, seed=0)[f"{corpus}-400"][: EXTRACTS + 1]
    for stage in parse_then_order(warm_up):
        stage()

    stages = [parse_then_order(extract) for extract in extracts]
    parsing, ordering = zip(*((seconds(a), seconds(b)) for a, b in stages), strict=True)
    ratios = [order / parse for parse, order in zip(parsing, ordering, strict=True)]
    large = joined((extracts * SCALE)[:SCALE])
    parse_large, order_large = parse_then_order(large)
    parse_large()

    measures = [
        (f"parse the sources of a {corpus}-400 extract, median", median(parsing), "s"),
        ("order it with peer I after parsing, median", median(ordering), "s"),
        ("ordering over parsing, median", median(ratios), "ratio", "under 1", median(ratios) < 1),
        (f"ordering over parsing, worst of {len(ratios)}", max(ratios), "ratio"),
        ("peak memory of ordering, median", median(peak_megabytes(b) for _, b in stages), "MB"),
        (
            f"order {SCALE} extracts as one ({len(large.picks)} sentences)",
            seconds(order_large),
            "s",
        ),
        (f"peak memory of ordering {SCALE} as one", peak_megabytes(order_large), "MB"),
    ]
    write_results("ordering", measures)


if __name__ == "__main__":
    main()
