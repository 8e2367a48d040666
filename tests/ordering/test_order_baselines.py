import datetime
from dataclasses import replace

import numpy as np
import pytest

from eventlib.corpora.sample import sample_extracts
from eventlib.documents import Article, Extract
from eventlib.errors import InputError
from eventlib.news.commands.orderers import make_orderer
from eventlib.ordering.baselines import by_position, chronologically


def article(name, length, day=None):
    date = day and datetime.date(2020, 1, day)
    return Article(name, tuple(f"{name} {index}." for index in range(length)), date=date)


def test_position_is_relative_to_the_length_of_the_article():
    extract = Extract("x", (article("a", 2), article("b", 10)), ((0, 1), (1, 9), (1, 3)))
    assert by_position(extract) == [(1, 3), (0, 1), (1, 9)]


def test_chronology_keeps_articles_whole_and_puts_undated_ones_last():
    documents = article("a", 3), article("b", 3, day=9), article("c", 3, day=2)
    extract = Extract("x", documents, ((0, 0), (1, 2), (2, 2), (1, 0), (2, 1)))
    assert chronologically(extract) == [(2, 1), (2, 2), (1, 0), (1, 2), (0, 0)]


@pytest.mark.parametrize("method", ["chronological", "position"])
def test_neither_the_listing_of_picks_nor_of_articles_nor_their_ids_matter(method):
    order, rng = make_orderer(method), np.random.default_rng(0)
    for dated in sample_extracts():
        extract = replace(dated, documents=tuple(replace(a, date=None) for a in dated.documents))
        last = len(extract.documents) - 1
        relisted = Extract(
            "other",
            tuple(replace(a, id=str(n)) for n, a in enumerate(reversed(extract.documents))),
            tuple((last - d, s) for d, s in rng.permutation(extract.picks).tolist()),
        )
        assert [(last - d, s) for d, s in order(relisted)] == order(extract)


def test_an_unknown_method_is_named():
    with pytest.raises(InputError, match="'best'"):
        make_orderer("best")
