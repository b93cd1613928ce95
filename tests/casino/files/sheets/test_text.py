"""The one reader and the one writer, on text."""

import csv
import io
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino.files.sheets.columns import Column, Layout
from casino.files.sheets.dates import looks_like_date
from casino.files.sheets.delimited import delimited_rows
from casino.files.sheets.reading import read_sheet
from core.csv_writing import csv_lines
from core.refusals import Refusal

LAYOUT = Layout(
    [Column("date", ["date|fecha"], required=True), Column("name", ["name|nombre"], required=True)],
    is_key=looks_like_date,
)
TEXT = "date,name\n2026-06-09,Núñez\n2026-06-10,García Güell\n"
LINES = [{"date": "2026-06-09", "name": "Núñez"}, {"date": "2026-06-10", "name": "García Güell"}]

awkward_text = st.text("=+-@＝'\";,\t\r\n a1") | st.text()


def read(content):
    sheet = read_sheet(content.encode() if isinstance(content, str) else content, LAYOUT)
    return sheet.read_each(lambda line: line.cells)


@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman", "cp850"],
)
def test_any_common_encoding(encoding):
    assert read(TEXT.encode(encoding)) == LINES


def test_a_file_that_was_added_to_in_another_encoding():
    assert read(TEXT.encode() + "2026-06-11,Muñoz\n".encode("cp1252"))[1:] == [
        LINES[1],
        {"date": "2026-06-11", "name": "Muñoz"},
    ]


@pytest.mark.parametrize(
    "text",
    [
        *(TEXT.replace(",", separator) for separator in (";", "\t", "|", ", ")),
        *(TEXT.replace("\n", end) for end in ("\r\n", "\r", ",\n", "\n \n,\n")),
        "sep=:\n" + TEXT.replace(",", ":"),
        "Guests; all of them\n\nExported,2026-06-11\n" + TEXT,
        TEXT.replace("date,name", " FECHA (aaaa-mm-dd) ,Nombre:"),
        TEXT.replace("name\n", "name\n(ISO),-\n"),
        TEXT.replace("Núñez", '="Núñez"'),
        TEXT.replace("Núñez\n", "Núñez\n\ufeffdate,name\n"),
        TEXT + "Total,2\n# checked\nSource: the door\n\x1a",
        "name,seat,date\nNúñez,1,2026-06-09\n,2,\nGarcía Güell,3,2026-06-10",
        "| date | name |\n|---|---|\n| 2026-06-09 | Núñez |\n| 2026-06-10 | García Güell |",
    ],
)
def test_a_table_as_people_save_it(text):
    assert read(text) == LINES


def test_whatever_is_left_out_is_said():
    sheet = read_sheet(b"Guests\ndate,name,seat\n2026-06-09,Ana,1\nTotal,1,", LAYOUT)
    assert list(map(str, sheet.notes())) == [
        "Left out as titles, totals or remarks: line 1, 4.",
        "Columns not used: “seat”.",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (" \n\n", "The file is empty."),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0\0\0\1\0\x08", "This is not a text file."),
        ("Hello\nthere", "No header was found. Above the data, add a line that names “date”"),
        ("Title\ndate;seat\n", "Line 2: The header has no column for “name”."),
        ("date,name,Nombre\n", "Line 1: The columns “name” and “Nombre” mean the same."),
        ("2026-06-09,Ana\ndate,name\n", "Line 1: This looks like data, but the header is below"),
        (TEXT + "2026-06-11,Soler, Pau", "Line 4: It has more cells than there are columns."),
        (TEXT.replace("Núñez", '"Núñez'), 'Line 2: A quotation mark (") is out of place'),
        ('date,name\n2026-06-09,"two\nlines"\n\n2026-06-10,a,b', "Line 5: "),
    ],
)
def test_a_mistake_is_named_with_its_line(content, cause):
    with pytest.raises(Refusal) as refused:
        read(content)
    assert str(refused.value).startswith(cause)


def test_too_many_rows_are_refused(monkeypatch):
    monkeypatch.setattr("casino.files.sheets.sheet.MOST_LINES", 1)
    with pytest.raises(Refusal, match="Import it in parts"):
        read(TEXT)


@given(st.binary() | awkward_text.map(lambda text: (TEXT + text).encode()))
def test_any_content_is_read_or_refused(content):
    try:
        assert isinstance(read(content), list)
    except Refusal as refusal:
        assert str(refusal)  # noqa: PT017


def test_amounts_and_dates_are_written_plain():
    lines = csv_lines(["a", "b", "c", "d"], [[date(2026, 6, 9), Decimal("-5.00"), -3, None]])
    assert "".join(lines) == "a,b,c,d\n2026-06-09,-5.00,-3,\n"


@given(awkward_text)
def test_written_text_is_no_formula_whatever_separator_a_spreadsheet_expects(text):
    written = "".join(csv_lines(["key", "text"], [["key", text]]))
    for separator in ",;\t":
        for row in csv.reader(io.StringIO(written, newline=""), delimiter=separator):
            assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in row)


@given(awkward_text.map(str.strip))
def test_written_text_reads_back_unchanged(text):
    written = "".join(csv_lines(["key", "text"], [["key", text]]))
    assert list(delimited_rows(written, ","))[1].cells == ["key", text]
