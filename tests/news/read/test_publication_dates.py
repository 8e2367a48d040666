"""The day on which an article was published, as files state it. All text is model-written."""

import datetime

import pytest
import xlsxwriter

import eventlib
from eventlib import InputError
from eventlib.news.read import read_articles


def days(records, **options):
    return [str(article.date) for article in read_articles(records, **options)]


def dated(*dates, **fields):
    return [{"text": "Rain fell.", "date": date, **fields} for date in dates]


@pytest.mark.parametrize(
    ("stamp", "text", "day"),
    [
        ("2023-08-10T03:20:00Z", "A pier burned in Seattle tonight.", "2023-08-09"),
        ("Thu, 10 Aug 2023 03:20:00 GMT", "A pier burned in Seattle tonight.", "2023-08-09"),
        ("Thu, 10 Aug 2023 03:20:00 +0000", "SEATTLE (Wire) - A pier burned.", "2023-08-09"),
        (1691637600, "A pier burned in Seattle tonight.", "2023-08-09"),
        ("2023-08-10T20:00:00+00:00", "A pier burned in Auckland on Friday.", "2023-08-11"),
        ("2023-08-10T20:00:00Z", "A pier burned in Melbourne.", "2023-08-11"),
        ("2023-08-10T20:00:00Z", "A pier burned in Melbourne, Fla., police said.", "2023-08-10"),
        ("2023-08-10T18:00:00Z", "A pier burned in Seattle.", "2023-08-10"),
        # A stated zone, a time with none, a day with no time, no town, and a town in doubt.
        ("2023-08-10T03:20:00+01:00", "A pier burned in Seattle.", "2023-08-10"),
        ("Thu, 10 Aug 2023 03:20:00 GMT+0100", "A pier burned in Seattle.", "2023-08-10"),
        ("2023-08-10 03:20", "A pier burned in Seattle.", "2023-08-10"),
        ("2023-08-10T00:00:00Z", "A pier burned in Seattle.", "2023-08-10"),
        ("2023-08-10T03:20:00Z", "A pier burned.", "2023-08-10"),
        ("2023-08-10T03:20:00Z", "A mill burned in Birmingham.", "2023-08-10"),
    ],
)
def test_a_time_in_utc_gives_the_day_where_the_news_happened(stamp, text, day):
    [article] = read_articles([{"date": stamp, "text": text}])
    assert str(article.date) == day
    assert days([article]) == [day]


def test_tonight_is_the_local_evening():
    told = {"date": "2023-08-10T03:20:00Z", "text": "A fire killed two people in Seattle tonight."}
    assert [incident["date"] for incident in eventlib.incidents([told])] == ["2023-08-09"]


@pytest.mark.parametrize("field", ["source", "Outlet"])
def test_one_outlet_does_not_settle_the_order_of_another(field):
    british = dated("19/06/2022", "05/06/2022", **{field: "Hill Radio"})
    american = dated("06/07/2022", "06/21/2022", **{field: "Valley Post"})
    assert days(british + american) == ["2022-06-19", "2022-06-05", "2022-06-07", "2022-06-21"]
    with pytest.raises(InputError, match="'06/07/2022'.*its outlet.*--date-order"):
        days(british + american[:1])


def test_a_short_year_may_come_first():
    with pytest.raises(InputError, match="the day or the year first.*--date-order ymd"):
        days(dated("21/06/09", "21/06/17"))
    assert days(dated("21/06/09"), date_order="ymd") == ["2021-06-09"]
    assert days(dated("21/06/09"), date_order="dmy") == ["2009-06-21"]
    assert days(dated("21/06/09", "98/12/30")) == ["2021-06-09", "1998-12-30"]
    assert days(dated("21/06/09", "14/12/98")) == ["2009-06-21", "1998-12-14"]
    assert days(dated("21/06/09", "3/6/09")) == ["2009-06-21", "2009-06-03"]


@pytest.mark.parametrize(
    "placeholder",
    ["1970-01-01T00:00:00Z", "Wed, 31 Dec 1969 19:00:00 -0500", "0001-01-01", "1900-01-01"]
    + ["12/30/1899", "9999-12-31", "1601-01-01"],
)
def test_a_placeholder_is_no_date(placeholder, caplog):
    [article] = read_articles(dated(placeholder))
    assert article.date is None and article.fields["input date"] == placeholder
    assert "is a placeholder" in caplog.text


def test_an_old_article_keeps_its_date():
    old = ["1851-09-18", "1970-01-02", "2000-01-01"]
    assert days(dated(*old)) == old


@pytest.mark.parametrize(
    ("stamp", "day"),
    [
        ("Posted Fri June 17, 2022 8:05 AM, last changed June 17, 2022 9:30 AM", "2022-06-17"),
        ("Updated 19 June 2022 | First published 17 June 2022", "2022-06-17"),
        ("Published: 2022-06-17 08:05 by the news desk", "2022-06-17"),
        ("Posted on 17/06/2022, updated 01/07/2022", "2022-06-17"),
        ("From June 17, 2022 until June 19, 2022", "None"),
    ],
)
def test_a_stamp_with_words_around_it(stamp, day):
    assert days(dated(stamp)) == [day]


@pytest.mark.parametrize(
    ("header", "cells", "day"),
    [
        ("Day,Month,Year", "7,6,2022", "2022-06-07"),
        ("pub_year,pub_month,pub_day", "2022.0,June,7.0", "2022-06-07"),
        ("year,month,day,date", "2022,6,7,2022-06-09", "2022-06-09"),
        ("year,month,day", "2022,6,Tuesday", "None"),
        ("year,month,day", "2022,13,7", "None"),
        ("birth year,birth month,birth day", "1980,6,7", "None"),
    ],
)
def test_a_date_in_three_columns(saved, header, cells, day):
    assert days(saved("a.csv", f"{header},text\n{cells},Rain fell.\n")) == [day]


@pytest.mark.parametrize("built_in", [14, 27, 31, 57])
@pytest.mark.parametrize("from_1904", [False, True])
def test_a_workbook_s_date_in_a_built_in_format(tmp_path, built_in, from_1904):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"date_1904": from_1904}) as book:
        sheet, style = book.add_worksheet(), book.add_format({"num_format": built_in})
        sheet.write_column("A1", ["text", "Rain fell."])
        sheet.write("B1", "date")
        sheet.write_datetime("B2", datetime.date(1987, 5, 2), style)
    assert days(tmp_path / "a.xlsx") == ["1987-05-02"]
