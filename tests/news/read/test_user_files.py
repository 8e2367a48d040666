import datetime
import gzip
import inspect
import io
import json
import re
import tracemalloc
import zipfile
from pathlib import Path

import docx
import openpyxl
import pandas as pd
import pytest
from openpyxl.chart import BarChart
from openpyxl.styles import Font

import eventlib
from eventlib.corpora.sample import sample_articles, sample_extracts
from eventlib.errors import InputError
from eventlib.news.read import files, read_articles, read_extracts
from eventlib.news.read.entries import Fault
from eventlib.news.read.inputs import Inputs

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


def read(source, **options):
    return [(a.id, a.date, a.sentences) for a in read_articles(source, **options)]


def with_dates(first, second):
    return CLEAN.replace("2021-03-25", first).replace("2021-03-04", second)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "windows-1252"])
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
    "grouped columns": f"Article,,Coding\n{CLEAN}",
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
    ("a.jsonl", '{"id": "", "text": "A."}', "line 1: the record has no 'id'"),
    ("a.jsonl", '{"id": 1}', "among 'id'; if one of these"),
    ("a.jsonl", '{"id": 1, "sentences": "A."}', "list of strings"),
    ("a.jsonl", '{"id": 1, "text": "A.", "events": [1, 2]}', "1 sentences but 2"),
    ("a.jsonl", '{"id": 1, "text": "A.", "events": [-1]}', "whole numbers from 0, not -1"),
    ("a.jsonl", '{"id": 1, "text": "\\ud83d"}', "half of a character"),
    ("a.jsonl", LINES + LINES.replace("£5", "£6"), "line 3: id '007' is used twice"),
    ("a.json", '[\n{"id": 1, "text": ""},\n{"id": 2}]', "a.json, line 3: "),
    ("a.json", '[\n{"id": 1,', "a.json, line 2: not valid JSON"),
    ("a.csv", 'id,text\na,"Two\nlines"\nb,One, two\n', "line 4: the row has more cells"),
    ("a.csv", 'id,text\na,"Never closed\nb,Lost\n', "line 2: a quoted cell"),
    ("a.csv", "id,words\na,b\n", "among 'id', 'words'; if one of these"),
    ("a.csv", "link,kind,copy\nu,story,Rain fell\nv,story,Snow fell\n", "'link', 'kind', 'copy'"),
    ("a.csv", ",kind,copy\n0,body,Rain fell\n", "among 'kind', 'copy'"),
    ("a.csv", "id,text\na,#REF!\n", "line 2: 'text' holds the spreadsheet error #REF!"),
    ("a.json", '{"r": {"hits": [{"id": 1, "f": {"copy": "A."}}]}}', "among 'id', 'f.copy'"),
    ("a.jsonl.gz", gzip.compress(LINES.encode())[:-9], "the gzip file is damaged"),
    ("a.docx", "Rain fell.", "not a .docx document"),
    ("a.txt", "%PDF-1.4", "not plain text"),
    ("a.txt", "Rain fell.".encode("utf-16-be"), "NUL byte; if this is text, save it as UTF-8"),
    ("a.csv", "id,text,Text\na,b,c\n", "two columns are named"),
    ("a.csv", "id,sentence,event\na,One,1\n,Two,1\n", "line 3: the record has no 'id'"),
    ("a.csv", "id,sentence,event\na,One,1\na,Two,1.5\n", "line 3: event '1.5'"),
    ("a.txt", "Rain fell.".encode("utf-16-le"), "line 1: the line holds a NUL byte"),
    ("a.txt", "Rain fell.\n" * 100_000, "the limit is 1,000,000"),
    ("a.xlsx", "id,text", "not an .xlsx workbook"),
    ("a.pdf", "%PDF", "cannot read .pdf files"),
]


@pytest.mark.parametrize(("name", "content", "message"), FAULTS, ids=[case[2] for case in FAULTS])
def test_a_fault_is_named(saved, name, content, message):
    with pytest.raises(InputError) as caught:
        read(saved(name, content))
    assert message in str(caught.value)


def outcomes(source, **options):
    entries = Inputs(source, **options).entries("article")
    return [e.message if isinstance(e, Fault) else e.apply(lambda a: a.id) for e in entries]


def test_each_line_has_its_own_encoding(saved):
    content = "id,text\na,“Né.”\n".encode() + "b,“Né.”\n".encode("windows-1252")
    assert [sentences for *_, sentences in read(saved("a.csv", content))] == [("“Né.”",)] * 2
    with pytest.raises(InputError, match="line 3: this is not utf-8 text"):
        read("a.csv", encoding="utf-8")


@pytest.mark.parametrize("encoding", ["base64", "rot13", "zlib", "klingon"])
def test_a_codec_that_gives_no_text_is_refused(saved, encoding):
    with pytest.raises(InputError, match="not an encoding of text"):
        read(saved("a.csv", CLEAN), encoding=encoding)


def test_a_line_of_json_may_be_as_long_as_a_json_file(saved, monkeypatch):
    """A whole story is written as one line, about three times as long as its articles."""
    record = json.dumps({"id": "a", "text": "Rain.", "x": "x" * files.MAX_LINE_CHARACTERS})
    assert outcomes(saved("a.json", record)) == ["a"]
    assert outcomes(saved("a.jsonl", f"{record}\n{LINES}")) == ["a", "007", "b"]
    monkeypatch.setattr("eventlib.news.read.json_files.MAX_FILE_CHARACTERS", len(record) - 1)
    fault, *rest = outcomes(saved("a.jsonl", f"{record}\n{LINES}"))
    assert "line 1: the line is longer than the limit" in fault and rest == ["007", "b"]


@pytest.mark.parametrize("depth", [150, 5000, 200_000])
def test_a_deep_record_is_one_bad_record(saved, depth):
    deep = '{"id": 1, "text": "A.", "x": ' + "[" * depth + "]" * depth + "}\n"
    fault, *rest = outcomes(saved("a.jsonl", deep + LINES))
    assert "line 1: the record is nested more than" in fault and rest == ["007", "b"]


@pytest.mark.parametrize("name", ["a.xlsx", "a.docx", "a.jsonl.gz"])
def test_a_file_that_unpacks_too_far_is_refused(saved, monkeypatch, name):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1_000_000)
    saved(name, gzip.compress(b"x" * 2_000_000))
    if not name.endswith(".gz"):
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("part.xml", b"x" * 2_000_000)
    assert "unpacks to more than the limit, which is 1 MB" in outcomes(name)[0]


def test_any_format_may_be_gzipped(saved):
    workbook("a.xlsx", [["id", "date", "text"], *(list(r.values()) for r in RECORDS)])
    for name in (saved("a.csv", CLEAN, "utf-16"), saved("a.jsonl", LINES), "a.xlsx"):
        assert read(saved(f"{name}.gz", gzip.compress(Path(name).read_bytes()))) == EXPECTED
    assert outcomes(saved("news/b.txt.gz", gzip.compress(b"Rain fell."))[:4]) == ["b"]


def test_a_gzipped_archive_streams(saved):
    line = json.dumps({"sentences": ["Rain fell. " * 5000]}) + "\n"
    saved("a.jsonl.gz", gzip.compress(line.encode() * 400))
    read(saved("warm.jsonl", LINES))
    tracemalloc.start()
    count = sum(1 for _ in read_articles("a.jsonl.gz"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 400 and peak < len(line) * 100


DATES = {
    "2021-03-04": [
        *("04 / 03 / 2021", "4. 3. 2021", "04–03–21", "Thu 4/3/2021 9:15"),
        *("Updated March 4, 2021", "March 4, 2021, Thursday, Final Edition", "20210304091500"),
        *("Thu Mar 04 08:00:00 +0000 2021", "2021/03/04", 1614848400, 1614848400000, "04MAR2021"),
    ],
    "2021-03-25": [44280, "44280.75"],
    "1963-11-22": ["22/11/63", "22 Nov 63"],
    None: ["Tuesday March 2024", "March 2021", 12345, "2021-02-30", "March 6-7, 2021", "soon", [1]],
}


@pytest.mark.parametrize(("day", "given"), [(day, g) for day, all in DATES.items() for g in all])
def test_a_date_is_read_or_else_kept_with_a_notice(caplog, day, given):
    [article] = read_articles([{"text": "Rain.", "date": given}], date_order="dmy")
    assert article.date == (day and datetime.date.fromisoformat(day))
    assert ("cannot be read" in caplog.text) == (day is None)
    assert day or article.fields["date"] == given


def test_days_as_pandas_writes_them():
    days = pd.date_range("1974", "2025", freq="19D")
    rows = [{"sentences": [], "date": day.value // 10**6} for day in days]
    assert [article.date for article in read_articles(rows)] == list(days.date)
    assert read([{"text": "", "date": 202103251030}])[0][1] == datetime.date(2021, 3, 25)


def test_names_mean_the_same_in_every_format(saved):
    rows = [{"Doc ID": r["id"], "publishedAt": r["date"], "Body": r["text"]} for r in RECORDS]
    frame = pd.DataFrame(rows)
    reply = json.dumps({"story": "Rain", "reply": {"tags": [{"n": 1}], "hits": rows}})
    lines = frame.to_json(orient="records", lines=True)
    for source in (
        frame,
        saved("a.csv", frame.to_csv()),
        saved("a.json", reply),
        saved("a.jsonl", lines),
        saved("b.json", frame.to_json()),
    ):
        assert read(source) == EXPECTED
    assert outcomes(saved("b.jsonl", '{"text": "A."}\n' * 2)) == ["b-1", "b-2"]
    [extract] = read_extracts([{"documents": rows, "extract": [[0, 0]]}])
    assert [(d.id, d.date, d.sentences) for d in extract.documents] == EXPECTED


def test_json_may_have_a_row_a_sentence(saved):
    rows = [{"id": "a", "sentence": text, "event": 1} for text in (FIRST, SECOND)]
    for source in (rows, saved("a.json", json.dumps(rows))):
        [article] = read_articles(source)
        assert (article.id, article.sentences, article.events) == ("a", (FIRST, SECOND), (1, 1))
        with pytest.raises(InputError, match="--id-column names 'url'"):
            read(source, id_column="url")
    [extract] = read_extracts([{"sentence": FIRST, "topic": ["a"], "sentence_fields": "b"}])
    assert extract.fields["topic"] == ["a"]


def test_an_article_is_not_taken_for_the_wrapper_of_its_comments(saved):
    record = {"id": "a", "body": f"{FIRST} " * 3, "comments": [{"id": "c", "body": "Sad."}]}
    assert outcomes(saved("a.json", json.dumps(record))) == ["a"]


def test_a_wrapper_may_describe_its_articles(saved):
    reply = {"body": "We collected these.", "more": {"seen": RECORDS * 2}, "articles": RECORDS}
    assert read(saved("a.json", json.dumps(reply))) == EXPECTED


def test_a_list_of_paragraphs_gets_advice_that_works(saved, caplog):
    blocks = [{"text": FIRST}, {"picture": "x.png"}, {"text": SECOND}]
    path = saved("a.json", json.dumps({"id": "007", "date": "2021-03-25", "blocks": blocks}))
    outcomes(path)
    assert "each item of 'blocks' as an article; if the whole is one article" in caplog.text
    assert read(path, text_column="blocks") == EXPECTED[:1]


def test_the_user_names_the_columns(saved, caplog):
    rows = [
        {"id": 1, "text": "Teaser", "m": {"key": r["id"], "on": r["date"], "copy": r["text"]}}
        for r in RECORDS
    ]
    named = {"text_column": "m.copy", "id_column": "m.key", "date_column": "m.on"}
    for source in (rows, saved("a.json", json.dumps({"hits": rows})), pd.json_normalize(rows)):
        assert read(source, **named) == EXPECTED
        fields = next(read_articles(source, **named)).fields
        assert (fields["input id"], fields["input text"]) == (1, "Teaser")
    assert not caplog.text
    for source in (RECORDS, saved("a.csv", CLEAN)):
        with pytest.raises(InputError, match="--text-column names 'copy', but found only 'id', "):
            read(source, text_column="copy")


@pytest.mark.parametrize(
    ("content", "expected", "notice"),
    [
        ("id,text,sentence\na,One. Two.,life\n", {"a": 2}, "'text' as the text, not 'sentence'"),
        ("id,text,sentence\na,It is. So.,10\n", {"a": 1}, "name it with --text-column"),
        ("id,article,about\na,http://x/1,It is.\n", {"a": 1}, "'article' as the text, not 'about'"),
        ("id,seen,text\na,2021-03-25,It is.\n", {"a": 1}, "pass --date-column 'seen'"),
        ("id,story,sentence\na,Fire,It is. So.\n", {"a": 1}, "'sentence' as the text, not 'story'"),
        ("id,story,body\na,Fire,It is. So.\n", {"a": 2}, "'body' as the text, not 'story'"),
        ("id,story,copy\na,Fire,It is so. It was so.\n", {"a": 1}, "as the text, not 'copy'"),
        ("id,file,sentence\na,f,A\na,f,B\nb,f,C\n", {"a": 2, "b": 1}, "'id' as the id, not 'file'"),
        ("id,file,sentence\n1,f,A\n2,f,B\n1,g,C\n", {"f": 2, "g": 1}, "'file' as the id, not 'id'"),
        ('id\tsentence\na\t"Go.\na\tNow.\na\tRun."\n', {"a": 3}, "line 2: the quotation marks"),
        ('id,sentence\na,"Go.\na,Run."\n', {"a": 1}, "join several rows in one cell"),
    ],
)
def test_a_choice_is_announced_once(saved, caplog, content, expected, notice):
    assert {name: len(text) for name, _, text in read(saved("a.csv", content))} == expected
    assert len(caplog.records) == 1 and notice in caplog.text


def test_the_first_row_that_can_be_a_header_is_the_header(saved):
    content = "title,kind,from,body\nA,news,wire,Rain.\ndate,story,doc,Snow\nC,news,wire,Hail.\n"
    for above in ("", "Story\n", "Story:,Rain,,\n", "Text,weather\n\n"):
        assert len(read(saved("a.csv", above + content))) == 3
    assert len(read(saved("a.csv", ",kind,from,body\n0,story,doc,Snow\n1,news,wire,Hail.\n"))) == 2


@pytest.mark.parametrize("header", [",text", "Saved by,Ana\n\nlink,text", "Story\nlink,text"])
def test_a_header_may_name_nothing_but_the_text(saved, header):
    found = read(saved("a.csv", f'{header}\n0,"{FIRST}"\n1,Story\n'))
    assert [sentences for *_, sentences in found] == [(FIRST,), ("Story",)]


def test_the_users_own_positions_are_kept(saved):
    [article] = read_articles(saved("a.csv", "position,sentence\n20,Two\n3,One\n"))
    assert article.fields["sentence_fields"] == {"position": ["3", "20"]}
    [article] = read_articles(saved("a.csv", "position,sentence\n2.0,Two\n1.0,One\n"))
    assert not article.fields


def workbook(name, rows, change=lambda book: None, replacing=None):
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(packed)
    with zipfile.ZipFile(packed) as old, zipfile.ZipFile(name, "w") as new:
        for part in old.namelist():
            new.writestr(part, re.sub(*replacing, old.read(part)) if replacing else old.read(part))
    return name


@pytest.mark.parametrize(
    "oddity",
    [
        {},
        {"replacing": (rb"<fill>.*?</fill>", b"<fill/>")},
        {"change": lambda book: book.create_chartsheet().add_chart(BarChart())},
        {"change": lambda book: setattr(book.active["XFD900000"], "font", Font(bold=True))},
    ],
)
def test_a_workbook_with_merged_cells_escapes_and_oddities(saved, oddity):
    def change(book):
        book.active.merge_cells("A2:A3")
        oddity.get("change", id)(book)

    rows = [["id", "sentence"], ["a", "One_x000B_two"], [None, "_x005F_x000B_"], ["b", "Three"]]
    path = workbook("a.xlsx", rows, change, oddity.get("replacing"))
    assert read(path) == [("a", None, ("One\vtwo", "_x000B_")), ("b", None, ("Three",))]


def test_error_cells_and_uncalculated_formulas_are_named(saved):
    rows = [["id", "sentence", "event"], ["a", "#N/A", 1], ["b", "One", "=1+1"], ["c", "Two", 1]]
    error, formula, good = outcomes(workbook("a.xlsx", rows))
    assert "row 2: 'sentence' holds the spreadsheet error #N/A" in error
    assert "row 3: 'event' is a formula with no stored value" in formula and good == "c"


def test_a_codebook_is_not_read_and_that_is_said(saved, caplog):
    def change(book):
        sheet = book.create_sheet("Key")
        for row in [["name", "holds"], ["text", "the report"], ["date", "its day"]]:
            sheet.append(row)

    assert outcomes(workbook("a.xlsx", [["id", "text"], ["a", "Rain."]], change)) == ["a"]
    assert "read the sheet 'Sheet'; found no column of text in 'Key'" in caplog.text


STORIES = [
    ("Dam fails", "The Valley Post", "2021-03-25", ("A dam fell.", "MAYOR: We will rebuild.")),
    ("May 2021 floods feared", "Hill Radio", "2021-04-02", ("Rain fell.", "Roads shut.")),
]


def nexis_uni():
    yield from [
        "Job Number: 1",
        "Documents (2)",
        "1. Dam fails",
        "Search Terms: dam",
        "News -None-",
    ]
    for title, outlet, day, sentences in STORIES:
        date = f"{datetime.date.fromisoformat(day):%B %d, %Y %A} 9:15 AM GMT"
        yield from [title, outlet, date, "Late Edition", "", "Copyright 2021 Valley Media"]
        yield from ["Section:\xa0NEWS", "Length:\xa09 words", "Body", "", *sentences, ""]
        yield from ["Graphic", "The dam.", "Classification", "Subject:\xa0DAMS (90%)"]
        yield from ["Load-Date:\xa0June 1, 2021", "", "End of Document"]


def old_nexis():
    for number, (title, outlet, day, sentences) in enumerate(STORIES, 1):
        date = f"   {datetime.date.fromisoformat(day):%B %d, %Y %A}\n   Late Edition"
        yield from [
            f"   {number} of 2 DOCUMENTS",
            f"   {outlet}",
            date,
            title.replace(" ", "\n", 1),
        ]
        yield from ["BYLINE: A. Writer and\nB. Writer", "LENGTH: 9 words", *sentences]
        yield from [
            "GRAPHIC: The dam.",
            "LOAD-DATE: June 1, 2021",
            "   Copyright 2021 Valley Media",
        ]


def test_nexis_exports_are_read_as_their_articles(saved):
    document = docx.Document()
    for line in nexis_uni():
        document.add_paragraph(line)
    document.save("a.docx")
    rtf = "{\\rtf1\\ansi " + "\\par ".join(nexis_uni()).replace("\xa0", "\\~") + "}"
    texts = saved("a.txt", "\r\n".join(nexis_uni())), saved("b.txt", "\n\n".join(old_nexis()))
    for path in ("a.docx", saved("a.rtf", rtf), saved("c.txt", rtf), *texts):
        found = [
            (a.fields["title"], a.source, str(a.date), a.sentences) for a in read_articles(path)
        ]
        assert found == STORIES


@pytest.mark.parametrize(
    ("lines", "old", "new"),
    [
        (nexis_uni, "Graphic", "Notes"),
        (nexis_uni, "Graphic", "Link to PDF file\nGraphic"),
        (nexis_uni, "Body", "BODY"),
        (nexis_uni, "End of", "End\xa0of"),
        (nexis_uni, "End of Document", "END OF DOCUMENT\n\fPage 2 of 2"),
        (nexis_uni, "Copyright 2021 Valley Media\n\nSection:\xa0NEWS\n\nLength:", "Byline:"),
        (old_nexis, "   1 of", "FOCUS - 1 of"),
        (old_nexis, "DOCUMENTS", "DOCUMENTS\n\nCopyright 2021 Valley Media\nAll Rights Reserved"),
        (old_nexis, "Late Edition", "Late Edition\n\nSHOW: NEWS AT NINE"),
        (old_nexis, "BYLINE:", "ANCHORS: C. Host\n\nGUESTS: D. Guest\n\nBYLINE:"),
        (old_nexis, "Late Edition\n\n", "Late Edition\n\nSECTION: A\n\nHEADLINE: "),
        (old_nexis, "9 words\n\n", "9 words\n\nBODY:\n"),
    ],
)
def test_other_nexis_layouts(saved, lines, old, new):
    assert old in (text := "\n\n".join(lines()))
    found = read_articles(saved("a.txt", text.replace(old, new)))
    assert [(a.fields["title"], a.source, str(a.date), a.sentences) for a in found] == STORIES


@pytest.mark.parametrize("lines", [nexis_uni, old_nexis])
def test_a_line_of_a_story_is_not_taken_for_a_nexis_label(saved, lines):
    kept = ("Greens: up again (41%) in May.", "Rain fell.", "State: we knew nothing.")
    text = "\n\n".join(lines()).replace("Rain fell.\n\nRoads shut.", "\n\n".join(kept))
    assert read(saved("a.txt", text))[1][2] == kept


def test_prose_is_not_taken_for_a_nexis_export(saved):
    lines = ("Copyright law changed.", "Body", "It was cold.")
    assert read(saved("a.txt", "\n\n".join(lines))) == [("a", None, lines)]


def test_nexis_articles_that_run_together_are_refused(saved):
    [fault] = outcomes(saved("a.txt", "\n".join(nexis_uni()).replace("End of Document", "")))
    assert "should have one body" in fault


def test_a_word_document_gives_the_text_that_it_shows(saved, caplog):
    document = docx.Document()
    document.add_heading("Dam fails")
    paragraph = document.add_paragraph("Two ")
    for change, text in (("del", "fled."), ("ins", "died.")):
        paragraph._p.append(mark := docx.oxml.OxmlElement(f"w:{change}"))
        mark.append(document.add_paragraph().add_run(text)._r)
    paragraph.add_run("Hidden.").font.hidden = True
    document.add_table(1, 1).cell(0, 0).text = FIRST
    document.save("a.docx")
    assert read("a.docx") == [("a", None, ("Dam fails", "Two died.", FIRST))]
    assert "read the cells of tables as paragraphs" in caplog.text


def test_the_cells_of_an_rtf_table_are_paragraphs(saved):
    path = saved("a.rtf", r"{\rtf1\ansi\trowd\cellx90 Rain fell.\cell Two died.\cell\row}")
    assert read(path) == [("a", None, ("Rain fell.", "Two died."))]


def test_articles_on_pages_of_their_own_get_advice_that_works(saved, caplog):
    document = docx.Document()
    for text in (FIRST, "Rain fell."):
        document.add_paragraph(text)
        document.add_page_break()
    document.save("a.docx")
    assert read("a.docx") == [("a", None, (FIRST, "Rain fell."))]
    found = read("a.docx", split_on=re.search("--split-on '(.*)'", caplog.text)[1])
    assert found == [("a-1", None, (FIRST,)), ("a-2", None, ("Rain fell.",))]


@pytest.mark.parametrize(
    "text",
    [
        "<p>A dam&nbsp;fell.</p><p>It&rsquo;s bad.<br></p>",
        '<p class="a">A dam fell.<figure>A photo.</figure><p class="a">It’s bad.',
        "A <b>dam</b> fell.\nIt’s <em>bad</em>.",
        "A dam fell. It&#8217;s bad.",
        "&lt;p&gt;A dam fell.&lt;/p&gt;&lt;p&gt;It&amp;#8217;s bad.&lt;/p&gt;",
    ],
)
def test_markup_in_a_field_is_taken_out(caplog, text):
    assert read([text])[0][2] == ("A dam fell.", "It’s bad.") and "holds HTML" in caplog.text


def test_prose_about_markup_is_kept():
    prose = "It ran a <script> tag or <img src=… if x < 3 &c, as AT&T found at a?b&copy=1."
    assert read([prose])[0][2] == (prose,)


@pytest.mark.parametrize(
    ("between", "pattern"),
    [(" ||||| ", "|||||"), ("\n" + "_" * 30 + "\n", "_______"), ("\nArticle 2\n", r"^Article \d")],
)
def test_several_articles_get_advice_that_works(saved, caplog, between, pattern):
    path = saved("a.txt", between.join(["", FIRST, "Rain fell."]))
    assert len(read(path)) == 1
    for split_on in (pattern, re.search("--split-on '(.*)'", caplog.text)[1]):
        expected = [("a-1", None, (FIRST,)), ("a-2", None, ("Rain fell.",))]
        assert read(path, split_on=split_on) == expected


@pytest.mark.parametrize("mark", ["45 words", "Copyright (c) 2021 Valley Media", "Author: A. B."])
def test_a_line_that_each_article_has_once_suggests_several(caplog, mark):
    read([f"{mark}\n{FIRST}"])
    assert not caplog.text
    read([f"{mark}\n{FIRST}\n" * 2])
    assert "looks like several" in caplog.text


@pytest.mark.parametrize("task", [read_articles, read_extracts, eventlib.order, eventlib.score])
def test_help_shows_the_reading_options(task):
    parameters = inspect.signature(task).parameters
    for name in ("input_format", "encoding", "date_order", "text_column", "split_on"):
        assert parameters[name].default is None and name in task.__doc__


def test_text_that_an_api_cut_short_is_pointed_out(caplog):
    read([{"content": "A dam fe… [+900 chars]"}] * 2)
    assert caplog.text.count("cut short") == 1
