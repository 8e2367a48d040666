import datetime
import io
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from eventlib.corpora.sample import sample_articles, sample_extracts
from eventlib.errors import InputError
from eventlib.io import read_articles, read_extracts
from eventlib.io.reading import text_file

FIRST, SECOND = "A café fell, José said.", "“It cost £5.”"
CLEAN = f'id,date,text\n007,2021-03-25,"{FIRST} {SECOND}"\nb,2021-03-04,Rain fell.\n'
EXPECTED = [
    ("007", datetime.date(2021, 3, 25), (FIRST, SECOND)),
    ("b", datetime.date(2021, 3, 4), ("Rain fell.",)),
]
RECORDS = [
    {"id": name, "date": str(date), "text": " ".join(sentences)}
    for name, date, sentences in EXPECTED
]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(name, content, encoding="utf-8"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return name

    return save


def read(source, **options):
    return [(a.id, a.date, a.sentences) for a in read_articles(source, **options)]


def with_dates(first, second):
    return CLEAN.replace("2021-03-25", first).replace("2021-03-04", second)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(saved, encoding, newline):
    for name, content in [("a.csv", CLEAN), ("a.jsonl", LINES), ("a.json", json.dumps(RECORDS))]:
        assert read(saved(name, content.replace("\n", newline), encoding)) == EXPECTED
    [article] = read_articles(saved("a.txt", f"{FIRST}{newline}{SECOND}", encoding))
    assert article.sentences == (FIRST, SECOND)
    assert [article.text[start:end] for start, end in article.offsets] == [FIRST, SECOND]


TABLES = {
    "semicolons": f"id;date;text\n007;2021-03-25;{FIRST} {SECOND}\nb;2021-03-04;Rain fell.\n",
    "tabs": f"id\tdate\ttext\n007\t2021-03-25\t{FIRST} {SECOND}\nb\t2021-03-04\tRain fell.\n",
    "header": CLEAN.replace("id,date,text", "Article ID, PUBLISHED ,Body"),
    "title": f"sep=,\nText\nExported, in haste\n\n{CLEAN}",
    "empty rows": CLEAN.replace("\nb", "\n,,\n\nb") + ",,\n",
    "footer": CLEAN + "Total,,\n",
    "two exports joined": CLEAN.replace("\nb", "\n\ufeffid,date,text\nb"),
    "spelled dates": with_dates('"Thursday, March 25, 2021"', "4th Mar 2021"),
    "day first": with_dates("25/03/2021", "04/03/2021"),
    "month first": with_dates("3/25/21", "3/4/21"),
    "year first": with_dates("2021/03/25", "20210304"),
    "times": with_dates("2021-03-25T23:30:00-05:00", "04-Mar-2021 9:15 pm"),
}


@pytest.mark.parametrize("content", TABLES.values(), ids=TABLES)
def test_tables_as_people_save_them(saved, content):
    assert read(saved("a.csv", content)) == EXPECTED


def test_a_workbook_with_a_cover_a_title_and_formatted_cells(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in [["My articles"], [], ["ID", "Date", "Text"]]:
        sheet.append(row)
    for identifier, (_, date, sentences) in zip([7, "b"], EXPECTED, strict=True):
        sheet.append([identifier, date, " ".join(sentences)])
    sheet["A4"].number_format = "000"
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == EXPECTED


def test_json_in_other_shapes(saved):
    assert read(saved("a.json", json.dumps({"count": 2, "articles": RECORDS}))) == EXPECTED
    assert read(saved("b.json", LINES)) == EXPECTED
    assert read(saved("c.json", json.dumps(RECORDS[0], indent=2))) == EXPECTED[:1]
    assert read(saved("d.json", '["Rain fell."]')) == [("d-1", None, ("Rain fell.",))]


def test_python_objects():
    frame = pd.DataFrame(RECORDS).assign(date=lambda table: pd.to_datetime(table.date))
    for source in (frame, frame.set_index("id"), RECORDS, iter(RECORDS)):
        assert read(source) == EXPECTED
    assert read([f"{FIRST} {SECOND}"]) == [("article-1", None, (FIRST, SECOND))]
    assert list(read_articles(sample_articles())) == sample_articles()
    assert list(read_extracts(sample_extracts())) == sample_extracts()


def test_a_file_name_in_a_list_is_not_taken_for_text(saved):
    with pytest.raises(InputError, match=r"pass Path\('a.txt'\)"):
        read([saved("a.txt", "Rain fell.")])


@pytest.mark.parametrize(
    ("content", "options"),
    [(LINES, {}), (json.dumps(RECORDS), {}), (CLEAN, {"input_format": "csv"})],
)
def test_standard_input(monkeypatch, content, options):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode("utf-16"))))
    assert read("-", **options) == EXPECTED


def test_a_folder_is_read_in_order_and_says_what_it_left_out(saved, caplog):
    for name in ("news/b.txt", "news/a.TXT", "news/old/a.txt", "news/.hidden.txt", "news/c.pdf"):
        saved(name, "Rain fell.")
    assert [article.id for article in read_articles("news")] == ["a", "b", "old/a"]
    assert "c.pdf" in caplog.text


def test_an_ambiguous_date_column_needs_the_option(saved):
    path = saved("a.csv", with_dates("01/02/2024", "03/04/2024"))
    with pytest.raises(InputError, match="a.csv, line 2: date '01/02/2024'.*--date-order"):
        read(path)
    assert read(path, date_order="dmy")[0][1] == datetime.date(2024, 2, 1)
    assert read(path, date_order="mdy")[0][1] == datetime.date(2024, 1, 2)


def test_a_later_date_settles_an_earlier_one_unless_the_column_is_mixed(saved):
    content = with_dates("01/02/2024", "25/02/2024")
    assert read(saved("a.csv", content))[0][1] == datetime.date(2024, 2, 1)
    with pytest.raises(InputError, match="--date-order"):
        read(saved("a.csv", content + "c,02/25/2024,Snow fell.\n"))


def test_sentence_rows_keep_their_boundaries_even_when_sorted(saved):
    rows = "id,position,sentence,event\na,3,Three. Four.,flood\nb,1,Other,2.0\n"
    rows += "a,1,One,Flood\na,2,Two,\n"
    first, second = read_articles(saved("a.csv", rows))
    assert (first.sentences, first.events) == (("One", "Two", "Three. Four."), (1, 0, 1))
    assert (second.id, second.events) == ("b", (2,))


@pytest.mark.parametrize(
    "rows",
    ["id,text,event\na,One,1\na,Two,0\n", "article,sentence,text,event\na,1,Two,0\na,0,One,1\n"],
)
def test_sentence_rows_under_the_name_text(saved, rows):
    [article] = read_articles(saved("a.csv", rows))
    assert (article.id, article.sentences, article.events) == ("a", ("One", "Two"), (1, 0))


def test_a_tsv_with_no_quoting_keeps_its_quotes(saved):
    [article] = read_articles(saved("a.tsv", 'id\tsentence\na\t"Go," he said.\na\t"No."\n'))
    assert article.sentences == ('"Go," he said.', '"No."')


@pytest.mark.parametrize(
    ("marks", "picks"),
    [
        (["", "x", "Yes"], ((0, 1), (1, 0))),
        (["FALSE", "TRUE", "1"], ((0, 1), (1, 0))),
        (["2", "0", "1"], ((1, 0), (0, 0))),
    ],
)
def test_a_column_marks_the_chosen_sentences(saved, marks, picks):
    rows = "document,sentence,chosen\nd,One,{}\nd,Two,{}\ne,Three,{}\n".format(*marks)
    [extract] = read_extracts(saved("a.csv", rows))
    assert extract.picks == picks
    assert [document.sentences for document in extract.documents] == [("One", "Two"), ("Three",)]


def test_an_id_that_only_numbers_the_rows_passes_through(saved):
    path = saved("a.csv", "id,document,sentence,chosen\n1,d,One,x\n2,d,Two,\n3,e,Three,x\n")
    [extract] = read_extracts(path)
    assert extract.picks == ((0, 0), (1, 0))
    first, second = read_articles(path)
    assert (first.id, second.id) == ("d", "e")
    assert first.fields == {"sentence_fields": {"id": ["1", "2"], "chosen": ["x", None]}}


def test_ids_that_differ_only_in_case_are_pointed_out(saved, caplog):
    [extract] = read_extracts(saved("a.csv", "document,sentence\nwire,One\nWire,Two\n"))
    assert len(extract.documents) == 2
    assert "line 3: 'Wire' and 'wire'" in caplog.text


def test_bare_sentences_are_documents_of_their_own(saved):
    bare = [FIRST, SECOND]
    table = pd.DataFrame({"sentence": bare})
    for source in (bare, table, saved("a.txt", "\n".join(bare)), [{"sentences": bare}]):
        [extract] = read_extracts(source)
        assert [document.sentences for document in extract.documents] == [(FIRST,), (SECOND,)]
        assert extract.picks == ((0, 0), (1, 0))


FAULTS = [
    ("a.jsonl", LINES + "{oops\n", "a.jsonl, line 3: not valid JSON"),
    ("a.jsonl", "\n[1]\n", "line 2: a record must be a JSON object"),
    ("a.jsonl", '{"text": "A."}', "line 1: the record has no 'id'"),
    ("a.jsonl", '{"id": 1}', "neither 'text' nor 'sentences'"),
    ("a.jsonl", '{"id": 1, "sentences": "A."}', "list of strings"),
    ("a.jsonl", '{"id": 1, "text": "A.", "events": [1, 2]}', "1 sentences but 2"),
    ("a.jsonl", '{"id": 1, "text": "A.", "events": [-1]}', "whole numbers from 0, not -1"),
    ("a.jsonl", '{"id": 1, "text": "\\ud83d"}', "half of a character"),
    ("a.jsonl", LINES + LINES, "line 3: id '007' is used twice"),
    ("a.json", '[\n{"id": 1, "text": ""},\n{"id": 2}]', "a.json, line 3: "),
    ("a.json", '[\n{"id": 1,', "a.json, line 2: not valid JSON"),
    ("a.csv", with_dates("March 2021", ""), "line 2: date 'March 2021' is not a day"),
    ("a.csv", with_dates("44280", ""), "line 2: date '44280'"),
    ("a.csv", with_dates("2021-02-30", ""), "line 2: date '2021-02-30'"),
    ("a.csv", 'id,text\na,"Two\nlines"\nb,One, two\n', "line 4: the row has more cells"),
    ("a.csv", 'id,text\na,"Never closed\nb,Lost\n', "line 2: a quoted cell"),
    ("a.csv", "id,words\na,b\n", "no header with a column named 'text'"),
    ("a.csv", "id,text,Text\na,b,c\n", "two columns are named"),
    ("a.csv", "id,sentence,event\na,One,1\n,Two,1\n", "line 3: the record has no 'id'"),
    ("a.csv", "id,sentence,event\na,One,1\na,Two,1.5\n", "line 3: event '1.5'"),
    ("a.txt", "Rain fell.".encode("utf-16-le"), "--encoding utf-16-le"),
    ("a.txt", "Rain fell.\n" * 100_000, "limit of 1,000,000 characters"),
    ("a.xlsx", "id,text", "not an .xlsx workbook"),
    ("a.pdf", "%PDF", "cannot read .pdf files"),
]


@pytest.mark.parametrize(("name", "content", "message"), FAULTS, ids=[case[2] for case in FAULTS])
def test_a_fault_is_named(saved, name, content, message):
    with pytest.raises(InputError) as caught:
        read(saved(name, content))
    assert message in str(caught.value)


def test_a_change_of_encoding_after_the_sample_is_named(saved, monkeypatch):
    monkeypatch.setattr(text_file, "_SAMPLE_BYTES", 8)
    path = saved("a.csv", CLEAN, "windows-1252")
    with pytest.raises(InputError, match="line 2: this is not utf-8.*--encoding"):
        read(path)
    assert read(path, encoding="windows-1252") == EXPECTED


@pytest.mark.parametrize("size", range(34, 48, 2))
def test_the_sample_may_end_anywhere(saved, monkeypatch, size):
    monkeypatch.setattr(text_file, "_SAMPLE_BYTES", size)
    assert read(saved("a.csv", CLEAN)) == EXPECTED


def test_a_line_beyond_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(text_file, "MAX_LINE_CHARACTERS", 100)
    with pytest.raises(InputError, match="line 3: the line is longer than the limit of 100"):
        read(saved("a.jsonl", LINES + "x" * 500))
