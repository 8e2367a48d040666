import datetime
import random

import pytest

from eventlib.news.dates import clearly_differ, named_dates

TUESDAY = datetime.date(2024, 3, 5)


def dates(sentence, published=TUESDAY):
    return [named.period and named.period.iso for named in named_dates(sentence, published)]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The bank failed on Tuesday.", ["2024-03-05"]),
        ("The bank failed last Tuesday.", ["2024-02-27"]),
        ("THE BANK FAILED ON FRIDAY.", ["2024-03-01"]),
        ("The board will meet on Friday.", ["2024-03-08"]),
        ("On Friday the board will meet.", ["2024-03-08"]),
        ("The board meets next Tuesday.", ["2024-03-12"]),
        ("The trial was adjourned until Monday.", ["2024-03-11"]),
        ("The premier called a snap election for May 12.", ["2024-05-12"]),
        ("The judge set sentencing for Friday.", ["2024-03-08"]),
        ("They postponed the merger vote until June.", ["2024-06"]),
        ("The premier called an election on Monday.", ["2024-03-04"]),
        ("She said on Monday that she will resign tomorrow.", ["2024-03-04", "2024-03-06"]),
        ("It closed on Monday last week.", ["2024-02-26"]),
        ("It closed last\nnight.", ["2024-03-04"]),
        ("It closed three days ago.", ["2024-03-02"]),
        ("It closed two years ago.", ["2022"]),
        ("It closed last month.", ["2024-02"]),
        ("He was at large until Dec. 7.", ["2023-12-07"]),
        ("He was fired on March 28.", ["2023-03-28"]),
        ("She said the March 28 vote matters.", ["2024-03-28"]),
        ("It expects to close the deal in June.", ["2024-06"]),
        ("Flights were cancelled due to fog on Monday.", ["2024-03-04"]),
        ("The firm unveiled plans to cut jobs on Monday.", ["2024-03-04"]),
        ("The firm will cut jobs, according to a filing on Monday.", ["2024-03-04"]),
        ("He would not comment on Monday.", ["2024-03-04"]),
        ("İT CLOSED ON FRİDAY İN APRİL 2020.", []),
        ("The vote is due on 7 December.", ["2024-12-07"]),
        ("It opened on Friday, June 7, 2013.", ["2013-06-07"]),
        ("It opened in May last year.", ["2023-05"]),
        ("It opened in November.", ["2023-11"]),
        ("It opened in 2004 and shut in March 2009.", ["2004", "2009-03"]),
        ("It opened on 2021-08-09.", ["2021-08-09"]),
        ("It opened on 30 February.", []),
        ("Talks may resume, and 20 may march.", []),
        ("A speech by May's deputy was read by April Jones.", []),
        ("A crowd of 2000 people paid $1999 at 2015 GMT in the 1990s.", []),
        ("She told USA Today and the Sunday Times about Black Friday.", []),
        ("Sales doubled in the last year.", []),
    ],
)
def test_dates_are_fixed_by_the_articles_own(sentence, expected):
    assert dates(sentence) == expected


def test_an_undated_article_keeps_only_whole_dates():
    assert dates("It shut on Friday, having opened in 2004.", None) == [None, "2004"]


def test_weekdays_agree_with_a_walk_through_the_calendar():
    generator = random.Random(0)
    for _ in range(200):
        today = TUESDAY + datetime.timedelta(generator.randrange(-4000, 4000))
        for verb, sign in (("closed", -1), ("will close", 1)):
            # A past verb reaches five days back: the sixth day's name is taken for tomorrow's.
            day = today + datetime.timedelta(sign * generator.randrange(7 if sign > 0 else 6))
            assert dates(f"The mill {verb} on {day:%A}.", today) == [day.isoformat()]


@pytest.mark.parametrize(
    ("sentence", "role"),
    [
        ("Police said on Monday that the man had fled.", "report"),
        ("Police said that the man fled on Monday.", "event"),
        ("It was the worst fall since 2008.", "bound"),
        ("The 2008 crash ruined thousands.", "event"),
        ("Okoro, who joined the board in 2008, has resigned.", "aside"),
    ],
)
def test_a_date_knows_what_it_is_the_date_of(sentence, role):
    assert [named.role for named in named_dates(sentence, TUESDAY)] == [role]


@pytest.mark.parametrize(
    ("one", "other", "published", "slack", "expected"),
    [
        ("It sank on Monday.", "It sank yesterday.", TUESDAY, 0, False),
        ("It sank on Monday.", "It sank today.", TUESDAY, 0, True),
        ("It sank on Monday.", "It sank today.", TUESDAY, 1, False),
        ("It sank on Monday.", "It sank in 2024.", TUESDAY, 0, False),
        ("It sank on Monday.", "It sank.", TUESDAY, 0, False),
        ("It sank on Monday.", "It sank yesterday.", None, 0, False),
        ("It sank on Monday.", "It sank on Sunday.", None, 1, False),
        ("It sank in June.", "It sank in April.", None, 1, True),
        ("It sank in 1999.", "It sank in 2004.", None, 1, True),
    ],
)
def test_only_dates_that_cannot_be_the_same_differ(one, other, published, slack, expected):
    found = [named_dates(sentence, published) for sentence in (one, other)]
    assert clearly_differ(*found, slack) is expected
