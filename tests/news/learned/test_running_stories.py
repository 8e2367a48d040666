"""When the default orderer lets dates decide."""

import datetime
from dataclasses import replace

import numpy as np
import pytest

import eventlib
from eventlib.documents import Article, Extract
from eventlib.news.commands.orderers import make_orderer
from eventlib.news.learned.ordering.running_story import is_running_story
from eventlib.news.learned.ordering.source_sentences import index_sources

order = make_orderer("learned")

EARLY = (
    "Miners downed tools at the northern pit.",
    "Their union wants shorter shifts.",
    "Pickets lit braziers by the gate.",
    "Owners threatened to close the shaft.",
)
LATE = ("A deal ended the dispute on Friday.", "Wages will rise in spring.")


def extract_of(texts, days, picks):
    start = datetime.date(2021, 1, 1)
    dates = [None if day is None else start + datetime.timedelta(day) for day in days]
    documents = (Article("a", text, date=date) for text, date in zip(texts, dates, strict=True))
    return Extract("x", tuple(documents), tuple(picks))


@pytest.mark.parametrize(("gap", "first"), [(6, (1, 0)), (7, (0, 3)), (400, (0, 3))])
def test_from_a_week_apart_a_late_lead_follows_an_early_detail(gap, first):
    assert order(extract_of([EARLY, LATE], [0, gap], [(1, 0), (0, 3)]))[0] == first


def test_a_running_story_keeps_each_article_in_its_order_and_places_the_undated():
    texts = [LATE, ("Ministers stayed silent.",), EARLY]
    picks = [(0, 1), (2, 3), (1, 0), (0, 0), (2, 1), (2, 2)]
    found = order(extract_of(texts, [30, None, 0], picks))
    assert sorted(found) == sorted(picks)
    assert [pick for pick in found if pick != (1, 0)] == [(2, 1), (2, 2), (2, 3), (0, 0), (0, 1)]


def test_a_retelling_opens_with_its_main_news_and_says_how_to_get_dates(caplog):
    retold = extract_of([(*LATE, *EARLY), (*LATE, *EARLY[:3])], [0, 30], [(0, 5), (1, 0)])
    assert order(retold) == [(1, 0), (0, 5)]
    eventlib.order([extract_of([EARLY, LATE], [0, 30], [(1, 0), (0, 3)])])
    assert not caplog.text
    eventlib.order([retold])
    assert "--method chronological" in caplog.text


@pytest.mark.parametrize(
    ("third_day", "echo", "expected"),
    [(1, 0.129, True), (1, 0.131, False), (None, 0.074, True), (None, 0.076, False)],
)
def test_the_echo_must_be_fainter_when_a_sentence_is_undated(third_day, echo, expected):
    extract = extract_of(
        [EARLY, LATE, ("Rain fell.",)], [0, 30, third_day], [(0, 0), (1, 0), (2, 0)]
    )
    sources = index_sources(extract)
    assert (
        is_running_story(replace(sources, cosines=np.full_like(sources.cosines, echo))) is expected
    )


def test_copies_of_the_same_week_are_no_echo():
    extract = extract_of([EARLY, EARLY[:3], LATE], [0, 1, 30], [(0, 3), (1, 0), (2, 0)])
    assert is_running_story(index_sources(extract))
