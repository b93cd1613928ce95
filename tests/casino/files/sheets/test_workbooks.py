"""The one reader, on workbooks. LibreOffice saved the XLS and ODS samples, xlwt the typed error."""

import re
from datetime import date, datetime

import psutil
import pytest
from openpyxl.chart import BarChart
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.xml.constants import SHARED_STRINGS

from casino.files.sheets.columns import Column, Layout
from casino.files.sheets.dates import looks_like_date
from casino.files.sheets.reading import read_sheet
from core.refusals import Refusal
from tests.support.files import repacked, sample, workbook

LAYOUT = Layout([Column("date", ["date"], required=True), Column("x", ["x"])], looks_like_date)
SHEET = "xl/worksheets/sheet1.xml"
HEADER, DAY = ["date", "x"], date(2026, 6, 9)


def read(content):
    return [(line.number, *line.cells.values()) for line in read_sheet(content, LAYOUT).lines]


def with_cell(xml, **other_parts):
    """A workbook whose cell B2 is stored as given."""

    def replace(sheet):
        return re.sub(rb'<c r="B2".*?</c>', xml, sheet)

    return repacked(workbook(HEADER, [DAY, 1]), {SHEET: replace, **other_parts})


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.1 + 0.2, "0.3"), (12345678.0, "12345678"), (True, "True"), (" Ana ", "Ana"), (None, "")],
)
def test_a_cell_reads_as_the_spreadsheet_shows_it(value, text):
    rows = ["Title"], [], [None, *HEADER], [None, datetime.fromisoformat("2026-06-09 18:00"), value]
    assert read(workbook(*rows)) == [(4, "2026-06-09", text)]


def test_the_dates_of_an_old_mac():
    content = workbook(HEADER, [DAY, 1], then=lambda book: setattr(book, "epoch", MAC_EPOCH))
    assert read(content) == [(2, "2026-06-09", "1")]


def test_shared_text_in_several_styles_without_its_phonetic_reading():
    listed = f'<Override PartName="/xl/t.xml" ContentType="{SHARED_STRINGS}"/><Override'.encode()
    texts = (
        "<sst><si><t/></si><si><r><t>Nú</t></r> <r><t>ñez</t></r><rPh><t>no</t></rPh></si></sst>"
    )
    parts = {
        "[Content_Types].xml": lambda types: types.replace(b"<Override", listed, 1),
        "xl/t.xml": lambda _: texts.encode(),
    }
    assert read(with_cell(b'<c r="B2" t="s"><v>1</v></c>', **parts))[0][2] == "Núñez"


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (b'<c r="B2"><f>1+1</f><v>2</v></c>', "2"),
        (b'<c r="B2" t="str"><f>""</f><v></v></c>', ""),
        (b'<c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>', "#DIV/0!"),
        (b"<c><v>7</v></c>", "7"),
        (b"<c t='e' r='B2'><v>#SPILL!</v></c>", "#SPILL!"),
        (b'<c r="B2" t="str"><v>a t="e"</v></c>', 'a t="e"'),
    ],
)
def test_a_formula_reads_as_its_result(xml, text):
    assert read(with_cell(xml))[0][2] == text


def test_a_formula_without_a_result_does_not_pass_for_an_empty_cell():
    with pytest.raises(Refusal) as refused:
        read(workbook(HEADER, [DAY, "=1+1"]))
    assert str(refused.value).startswith("Line 2: The formula in B2 has no result.")


def test_a_merged_cell_speaks_for_each_of_its_rows():
    rows = HEADER, [DAY, "both"], [DAY], [DAY]
    content = workbook(*rows, then=lambda book: book.active.merge_cells("B2:B3"))
    assert [x for _line, _day, x in read(content)] == ["both", "both", ""]


def test_a_stray_cell_in_the_far_corner_costs_nothing():
    content = workbook(HEADER, [DAY, 1], then=lambda book: book.active.cell(1_048_576, 16_384, "."))
    assert read(content) == [(2, "2026-06-09", "1")]


def other_sheet(row, state="visible"):
    def add(book):
        sheet = book.create_sheet("Other", 0)
        sheet.append(row)
        sheet.sheet_state, book.active = state, 1

    return workbook(HEADER, [DAY, 1], then=add)


def test_the_sheet_with_the_table_is_found_among_notes_and_hidden_ones():
    assert len(read(other_sheet(["Notes"]))) == len(read(other_sheet(HEADER, "hidden"))) == 1


def test_two_sheets_with_a_table_are_not_chosen_between():
    with pytest.raises(Refusal, match="Several sheets could be meant"):
        read(other_sheet(HEADER))


def test_a_workbook_that_unpacks_to_too_much_is_refused_unread():
    content = repacked(workbook(HEADER), {SHEET: lambda _: bytes(200 * 1024 * 1024)})
    with pytest.raises(Refusal) as refused:
        read(content)
    assert str(refused.value) == "The workbook unpacks to more than 200 MB."


@pytest.mark.parametrize(
    "make",
    [
        lambda: workbook(HEADER)[:-100],
        lambda: b"\xd0\xcf\x11\xe0 as XLS starts",
        lambda: sample("workbooks/cells.xls")[:3000],
        lambda: sample("workbooks/password.xlsx"),
        lambda: repacked(sample("workbooks/cells.ods"), {"content.xml": lambda xml: xml[:-900]}),
        lambda: with_cell(b'<c r="B2" s="1"><v>-1e30</v></c>'),  # a date at which Rust panics
        lambda: with_cell(b"<c><v>"),
        lambda: with_cell(b'<c r="B2" t="s"><v>9</v></c>'),
        lambda: repacked(workbook(HEADER), {SHEET: b'<!DOCTYPE a [<!ENTITY b "c">]>'.__add__}),
    ],
)
def test_a_damaged_or_foreign_workbook_gets_a_message(make):
    with pytest.raises(Refusal, match="Save it as XLSX or CSV"):
        read(make())


@pytest.mark.parametrize(
    "xml",
    [
        b'<c r="B2"><f t="shared" si="0"/></c>',
        b'<c s="1" t="n" r="B2">\n <f>1+1</f>\n <v></v>\n</c>',
        b"<c><f>1+1</f></c>",
        b'<x:c xmlns:x="x" r="B2"><x:f>1+1</x:f><x:v/></x:c>',
    ],
)
def test_a_formula_without_a_result_however_it_is_stored(xml):
    with pytest.raises(Refusal, match="Line 2: The formula in B2 has no result"):
        read(with_cell(xml))


def test_a_stray_cell_moves_no_line_column_or_merge():
    def far_apart(book):
        book.active.merge_cells("D5:D7")
        book.active["XFD900000"] = "."

    rows = [], [None, "date", None, "x"], [], [], [None, DAY, None, "both"], [], [None, DAY]
    sheet = read_sheet(workbook(*rows, then=far_apart), LAYOUT)
    assert [(line.number, line.cells["x"]) for line in sheet.lines] == [(5, "both"), (7, "both")]
    assert str(next(sheet.notes())).endswith("line 900000.")


def test_a_false_dimension_costs_nothing():
    claim = {SHEET: lambda xml: xml.replace(b'ref="A1:B2"', b'ref="A1:XFD1048576"')}
    assert read(repacked(workbook(HEADER, [DAY, 1]), claim)) == [(2, "2026-06-09", "1")]


def test_a_sheet_that_is_a_chart_is_passed_over():
    def add_chart(book):
        book.create_chartsheet("Chart", 0).add_chart(BarChart())

    assert read(workbook(HEADER, [DAY, 1], then=add_chart)) == [(2, "2026-06-09", "1")]


@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_the_cells_of_other_kinds_of_workbook(kind):
    """The table starts at B3, beside a sheet of notes and a hidden one with the same header."""
    assert read(sample(f"workbooks/cells.{kind}")) == [
        (4, "2026-06-09", "Núñez  Ejemplo"),  # with a comment
        (5, "2026-06-10", "12345678"),  # hidden, and with a time of day
        (6, "46184", "0.3"),  # =0.1+0.2
        (7, "2026-06-09", ""),  # =""
        (8, "2026-06-09", "ab"),  # ="a"&"b"
        (9, "2026-06-09", "-1340.25"),
        (10, "2026-06-09", "01234567"),
    ]


@pytest.mark.parametrize("kind", ["xls", "ods"])
@pytest.mark.parametrize(
    ("name", "serial", "day"), [("1904", "44720", DAY), ("cells", "46184", date(2026, 6, 11))]
)
def test_other_kinds_of_workbook_say_how_their_days_count(kind, name, serial, day):
    sheet = read_sheet(sample(f"workbooks/{name}.{kind}"), LAYOUT)
    assert sheet.lines[0].cells["date"] == "2026-06-09"
    assert sheet.dates("date", None).read(serial) == day


def test_a_merged_cell_in_an_xls():
    assert [x for _line, _day, x in read(sample("workbooks/merged.xls"))] == ["both", "both", ""]


def test_an_error_in_an_ods_does_not_pass_for_an_empty_cell():
    assert read(sample("workbooks/error.ods")) == [(2, "2026-06-09", "#DIV/0!")]


def ods_with_row(cell, repeated=1):
    """An ODS in which this row follows the header and a day."""
    row = f'<table:table-row table:number-rows-repeated="{repeated}">{cell}</table:table-row>'

    def add(xml):
        *above, _rest = xml.split(b"</table:table-row>", 2)
        end = xml[xml.index(b"</table:table>") :]
        return b"</table:table-row>".join([*above, row.encode() + end])

    return repacked(sample("workbooks/error.ods"), {"content.xml": add})


def test_an_error_in_an_ods_as_excel_marks_it():
    cell = '<table:table-cell office:value-type="error"><text:p>#REF!</text:p></table:table-cell>'
    assert read(ods_with_row(cell))[1] == (3, "#REF!", "")


def test_a_formula_without_a_result_in_an_ods():
    with pytest.raises(Refusal, match="Line 3: The formula in A3 has no result"):
        read(ods_with_row('<table:table-cell table:formula="of:=1+1"/>'))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("error.xls", "cells with errors"),
        ("typed-error.xls", "cells with errors"),
        ("merged.ods", "merged over several rows"),
    ],
)
def test_what_would_be_misread_is_refused(name, cause):
    with pytest.raises(Refusal, match=f"{cause}.* Save it as XLSX"):
        read(sample(f"workbooks/{name}"))


def one_text_in_many_cells(length, count):
    rows = b'<row><c t="s"><v>0</v></c></row>' * count
    parts = {
        SHEET: lambda xml: re.sub(b"<row.*</row>", rows, xml),
        "xl/sharedStrings.xml": lambda _: b"<sst><si><t>%s</t></si></sst>" % (b"a" * length),
    }
    return repacked(workbook(HEADER), parts)


def diagonal(book):
    for at in range(3, 8000):
        book.active.cell(at, at, 1)


WIDE = '<table:table-cell table:number-columns-repeated="9000" office:value="1"/>'


@pytest.mark.parametrize(
    "make",
    [
        lambda: workbook(HEADER, then=diagonal),
        lambda: ods_with_row(WIDE, repeated=7000),
    ],
    ids=["diagonal", "repeated cells"],
)
def test_a_small_file_that_would_take_gigabytes_is_refused(make):
    with pytest.raises(Refusal, match="takes too much time or memory"):
        read(make())


def test_a_serving_casino_refuses_such_a_file_and_carries_on(casino):
    staff, table = casino.start().staff(), casino.guest("Ana").at_table("wheel")

    def upload(content):
        form = {"csrfmiddlewaretoken": staff.http.cookies["csrftoken"]}
        return staff.http.post(
            "/admin/files/import/exclusions/", data=form, files={"file": content}, timeout=90
        ).text

    assert "takes too much time or memory" in upload(one_text_in_many_cells(100_000, 20_000))
    assert "Muñoz Ejemplo" in upload(sample("exclusions/clean.ods"))
    assert table.sync()["type"] == "snapshot"
    assert not casino.has_logged_an_error


def test_shared_text_counts_as_unpacked_in_each_of_its_cells():
    with pytest.raises(Refusal, match="unpacks to more than 200 MB"):
        read(one_text_in_many_cells(100_000, 2_200))


def test_a_reader_that_takes_too_long_is_ended(monkeypatch):
    monkeypatch.setattr("casino.files.sheets.workbook.MOST_SECONDS", 0)
    content, before = one_text_in_many_cells(1, 500_000), set(psutil.Process().children())
    with pytest.raises(Refusal, match="takes too much time or memory"):
        read(content)
    assert set(psutil.Process().children()) <= before


def test_a_reader_that_cannot_start_is_not_blamed_on_the_file(monkeypatch, tmp_path):
    (tmp_path / "python_calamine.py").write_text("raise ImportError('not installed')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ChildProcessError, match="not installed"):
        read(workbook(HEADER))
