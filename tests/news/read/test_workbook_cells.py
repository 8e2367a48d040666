"""Cells as spreadsheets store them, and what users type in them."""

import datetime
import zipfile

import pytest

from eventlib.errors import InputError
from eventlib.news.edits import typed_cells as typed
from eventlib.news.read.files import File
from eventlib.news.read.workbook import NO_VALUE, CellError, may_be_ours, read_book, sheets

OFFICE = "http://schemas.openxmlformats.org"
MAIN = f'xmlns="{OFFICE}/spreadsheetml/2006/main"'
LINKS = f"{OFFICE}/officeDocument/2006/relationships"
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
STYLES = {
    "plain": "",
    "day": 'numFmtId="14"',
    "month": 'numFmtId="17"',
    "year": 'numFmtId="164"',
    "padded": 'numFmtId="165"',
    "decimal": 'numFmtId="166"',
    "hours": 'numFmtId="46"',
    "clock": 'numFmtId="20"',
    "month alone": 'numFmtId="167"',
    "filled": 'fillId="1"',
    "unfilled": 'fillId="0"',
    **{font: f'fontId="{at}"' for at, font in enumerate(["black", "red", "struck", "unstruck"])},
}
FONTS = (
    '<color rgb="FF000000"/>',
    '<color rgb="FFFF0000"/>',
    "<strike/>",
    '<strike val="0"/><color theme="1"/>',
)


def style(name):
    return list(STYLES).index(name)


def relationships(links):
    listed = "".join(
        f'<Relationship Id="r{at}" Type="{LINKS}/{kind}" Target="/xl/{part}.xml"/>'
        for at, (kind, part) in enumerate(links)
    )
    return f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{listed}</Relationships>'


@pytest.fixture
def stored(tmp_path):
    """A workbook of one sheet, put together from the file format's own parts."""

    def store(rows, title="Mine", after="", settings="", attached=None):
        codes = enumerate(["YYYY", "0000", "00.0", "mmmm"], 164)
        formats = "".join(f'<numFmt numFmtId="{at}" formatCode="{code}"/>' for at, code in codes)
        fills = "".join(f'<fill><patternFill patternType="{t}"/></fill>' for t in ("none", "solid"))
        fonts = "".join(f"<font>{font}</font>" for font in FONTS)
        used = "".join(f"<xf {each}/>" for each in STYLES.values())
        parts = {
            "[Content_Types].xml": f'<Types xmlns="{OFFICE}/package/2006/content-types">'
            f'<Override PartName="/xl/workbook.xml" ContentType="{TYPE}.sheet.main+xml"/>'
            f'<Override PartName="/xl/s.xml" ContentType="{TYPE}.sharedStrings+xml"/></Types>',
            "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{LINKS}"><sheets>'
            f'<sheet name="{title}" sheetId="1" r:id="r0"/></sheets>{settings}</workbook>',
            "xl/_rels/workbook.xml.rels": relationships([("worksheet", "worksheets/one")]),
            "xl/s.xml": f"<sst {MAIN}><si><t/></si><si><r><rPr/><t>Bo</t></r><r><t/></r>"
            '<r><t>ld</t></r><rPh sb="0" eb="1"><t>hint</t></rPh></si></sst>',
            "xl/styles.xml": f"<styleSheet {MAIN}><numFmts>{formats}</numFmts>"
            f"<fonts>{fonts}</fonts><fills>{fills}</fills>"
            f"<borders><border/></borders><cellXfs>{used}</cellXfs></styleSheet>",
            "xl/worksheets/one.xml": f"<worksheet {MAIN}><sheetData>{rows}</sheetData>"
            f"{after}</worksheet>",
        }
        if attached:
            parts["xl/worksheets/_rels/one.xml.rels"] = relationships(
                [(attached[0], "drawings/more")]
            )
            parts["xl/drawings/more.xml"] = attached[1]
        with zipfile.ZipFile(tmp_path / "b.xlsx", "w") as archive:
            for name, text in parts.items():
                archive.writestr(name, text)
        return File(tmp_path / "b.xlsx", "b.xlsx", "b")

    return store


def number(value, look="plain"):
    return f'<c s="{style(look)}"><v>{value}</v></c>'


def read_row(stored, cells, **options):
    [[(_, values)]] = sheets(stored(f"<row>{''.join(cells)}</row>", **options)).values()
    return [(type(value), value) for value in values]


def with_types(values):
    return [(type(value), value) for value in values]


def test_each_kind_of_cell_gives_its_value(stored):
    expected = {
        number(7): 7,
        number("1.5"): 1.5,
        number("1E3"): 1000.0,
        number("2e3"): 2000.0,
        number(7, "padded"): "0007",
        number(7.5, "padded"): 7.5,
        number(7, "decimal"): 7,
        number(44197, "month"): datetime.datetime(2021, 1, 1),
        number(2021, "day"): datetime.datetime(1905, 7, 13),
        number(1.5, "hours"): datetime.timedelta(hours=36),
        number(10**9, "day"): CellError("#VALUE!"),
        '<c t="s"><v>0</v></c>': None,
        '<c t="s"><v>1</v></c>': "Bold",
        '<c t="b"><v>1</v></c>': True,
        '<c t="b"><v>0</v></c>': False,
        '<c t="d"><v>2021-03-04</v></c>': datetime.date(2021, 3, 4),
        '<c t="e"><v>#N/A</v></c>': CellError("#N/A"),
        '<c t="inlineStr"/>': None,
        '<c t="inlineStr"><is><r><t>Run</t></r></is></c>': "Run",
        '<c t="inlineStr"><is><t>A</t><r><t>B</t></r></is></c>': "AB",
        '<c t="inlineStr"><is><t>a_x000D_\nb_x000D_c_x00e9_</t></is></c>': "a\nb\ncé",
        '<c t="str"><f>A1</f><v/></c>': None,
        "<c><f>A1</f><v/></c>": NO_VALUE,
        "<c><f>A1</f><v>0</v></c>": 0,
    }
    assert read_row(stored, expected) == with_types(expected.values())


def test_in_our_own_workbook_a_date_is_as_precise_as_it_is_shown(stored):
    expected = {
        number(44197, "year"): "2021",
        number(44228, "year"): "2021-02",
        number(44197, "month"): "2021-01",
        number(44197, "month alone"): datetime.datetime(2021, 1, 1),
        number(2021, "day"): "2021",
        number(0.5, "clock"): datetime.time(12),
    }
    assert read_row(stored, expected, title="About") == with_types(expected.values())


def test_the_workbooks_own_calendar_is_used(stored):
    values = read_row(stored, [number(366, "day")], settings='<workbookPr date1904="1"/>')
    assert values == with_types([datetime.datetime(1905, 1, 1)])


@pytest.mark.parametrize(("flag", "value"), [("1", NO_VALUE), ("true", NO_VALUE), ("0", 0)])
def test_a_formulas_nought_is_no_value_if_it_has_yet_to_be_calculated(stored, flag, value):
    cells = ["<c><f>A1</f><v>0</v></c>", '<c t="b"><f>A1</f><v>0</v></c>', number(0)]
    values = read_row(stored, cells, settings=f'<calcPr fullCalcOnLoad="{flag}"/>')
    assert values == with_types([value, False, 0])


def test_rows_and_cells_are_placed_by_their_names_or_else_follow_on(stored):
    rows = f'<row r="10"><c r="C10"><v>1</v></c>{number(2)}</row><row/><row>{number(3)}</row>'
    file = stored(f'{rows}<row r="2.0">{number(4)}</row>')
    assert sheets(file) == {"Mine": [(2, [4]), (10, [None, None, 1, 2]), (12, [3])]}
    assert not may_be_ours(file) and may_be_ours(stored("", title="Incidents"))


def test_a_merged_value_holds_for_each_of_its_rows(stored):
    rows = f"<row>{number(1)}{number(9)}</row>" + "".join(f"<row>{number(n)}</row>" for n in "234")
    merged = '<mergeCells><mergeCell ref="B1:B3"/><mergeCell ref="C2:C3"/></mergeCells>'
    lines = sheets(stored(rows, after=merged))["Mine"]
    assert lines == [(1, [1, 9]), (2, [2, 9]), (3, [3, 9, None]), (4, [4])]


def test_fills_colours_and_crossings_out_are_noticed(stored):
    looks = ["filled", "unfilled", "black", "red", "struck", "unstruck"]
    cells = (
        f'<c r="{c}1" s="{style(look)}"><v>1</v></c>'
        for c, look in zip("ABCDEF", looks, strict=True)
    )
    book = read_book(stored(f"<row>{''.join(cells)}</row>"))
    assert book.grids["Mine"].coloured == ["A1", "D1", "E1"]
    assert (book.record, book.is_record_damaged, book.is_as_written()) == (None, False, False)


@pytest.mark.parametrize(
    ("attached", "is_a_users"),
    [
        (("printerSettings", "<x/>"), False),
        (("drawing", "<x/>"), False),
        (("drawing", "<x><twoCellAnchor/></x>"), True),
        (("hyperlink", "<x/>"), True),
    ],
)
def test_only_what_a_user_has_attached_counts(stored, attached, is_a_users):
    assert read_book(stored("", attached=attached)).has_attachments is is_a_users


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        (typed.label_of, {False: 0, "X": 0, "N/A": 0, "3,0": 3, "+2": 2, "3a": "3a"}),
        (typed.yes_or_no, {"Y": True, 1: True, "No": False, None: False}),
        (typed.number_or_none, {"1,5": 1.5, -2: -2, "None": None}),
        (typed.count_or_none, {"1 200 000": 1_200_000, "?": None}),
        (typed.text_or_none, {" Ur ": "Ur", " ": None}),
        (
            typed.typed_date,
            {
                datetime.datetime(2021, 3, 4, 9): "2021-03-04",
                "2021.3": "2021-03",
                "12-2021": "2021-12",
                "January 2021": "2021-01",
                "Feb 2, 2021": "2021-02-02",
                "Unknown": None,
            },
        ),
    ],
)
def test_what_users_type(read, expected):
    assert {cell: read(cell) for cell in expected} == expected


@pytest.mark.parametrize(
    ("read", "cell"),
    [
        (typed.label_of, "-1"),
        (typed.yes_or_no, "maybe"),
        (typed.number_or_none, "1st"),
        (typed.count_or_none, "1,20"),
        (typed.typed_date, "30 February 2021"),
    ],
)
def test_a_refusal_quotes_what_was_typed(read, cell):
    with pytest.raises(InputError, match=f"'{cell}'"):
        read(cell)


def test_a_cell_far_to_the_right_is_in_its_column(stored):
    values = read_row(stored, ['<c r="X1"><v>1</v></c>', '<c r="AX1"><v>2</v></c>'])
    assert [at for at, (_, value) in enumerate(values, 1) if value] == [24, 50]


def test_strict_open_xml_is_read_like_the_usual_kind(stored, tmp_path):
    usual = stored(f"<row>{number(7)}{number(44197, 'day')}</row>")
    strict = tmp_path / "strict.xlsx"
    with zipfile.ZipFile(usual.path) as old, zipfile.ZipFile(strict, "w") as new:
        for name in old.namelist():
            text = old.read(name).decode()
            for part in ("spreadsheetml", "officeDocument"):
                text = text.replace(f"{OFFICE}/{part}/2006", f"http://purl.oclc.org/ooxml/{part}")
            new.writestr(name, text)
    expected = {"Mine": [(1, [7, datetime.datetime(2021, 1, 1)])]}
    assert sheets(File(strict, "strict.xlsx", "strict")) == expected
