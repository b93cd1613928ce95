"""The one reader, on XLSX."""

import re
from datetime import date, datetime

import pytest
from openpyxl.utils.datetime import MAC_EPOCH
from openpyxl.xml.constants import SHARED_STRINGS

from casino.files.sheets.dates import looks_like_date
from casino.files.sheets.layout import Column, Layout
from casino.files.sheets.reading import read_sheet
from core.refusals import Refusal
from tests.support.files import repacked, workbook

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
        lambda: with_cell(b"<c><v>"),
        lambda: with_cell(b'<c r="B2" t="s"><v>9</v></c>'),
        lambda: repacked(workbook(HEADER), {SHEET: b'<!DOCTYPE a [<!ENTITY b "c">]>'.__add__}),
    ],
)
def test_a_damaged_or_foreign_workbook_gets_a_message(make):
    with pytest.raises(Refusal, match="Save it as XLSX or CSV"):
        read(make())
