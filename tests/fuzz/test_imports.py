"""Every kind of import: CSV, workbooks and TOML, raw and as damaged copies of good files."""

import csv
import io
import re
import tomllib
from functools import partial
from importlib.resources import files
from unittest import mock
from xml.sax.saxutils import escape
from zipfile import ZipFile

import pytest
from hypothesis import example
from hypothesis import strategies as st

from casino.actions.audit import audit
from casino.files.kinds import IMPORTS
from tests.fuzz.books import money, undone
from tests.fuzz.mischief import (
    altered,
    as_bytes,
    as_toml,
    encodings,
    fuzz,
    scraps,
    spliced,
    texts,
)
from tests.support.files import SAMPLES, exported, imported, repacked, sample, workbook
from tests.support.nights import planned

SHEETS = {
    "exclusions": [
        ["document", "name", "reason", "until"],
        ["01234567L", "Núñez Ejemplo", "cheat", ""],
        ["X1234567L", "Güell Exemple", "self_excluded", "2099-12-31"],
    ],
    "brent": [["date", "price"], ["2026-06-09", "79.00"], ["2026-06-12", "80.25"]],
    "earnings": [
        ["date", "commissions", "bets", "total"],
        ["2026-06-09", "12.00", "-2.50", "9.50"],
        ["2026-06-10", "1.00", "2.00", "3.00"],
    ],
    "guests": [
        ["name", "chips", "birth_date", "document"],
        ["Núria Exemple", "250.00", "1984-03-25", "01234567L"],
        ["José Ejemplo", "", "", ""],
    ],
}
STARTING = tomllib.loads(files("casino.setup").joinpath("starting_floor.toml").read_text("utf-8"))
HOUSE = {
    "capacity": 20, "party_door": True, "starting_purse": "50.00", "brent_factor": "0.025",
    "max_rate": "4.00", "day_starts": "05:00", "loss_limit": "100.00",
}  # fmt: skip
TABLES = [
    table for table in STARTING["tables"] if table["slug"] in {"french", "classic", "orchard"}
]
FLOORS = [
    {"house": HOUSE},
    *({"tables": [table]} for table in TABLES),
    *({"tables": [table | {"slug": "new"}]} for table in TABLES),
]
NIGHT_FILE = sample("night.toml").decode()
NIGHT = tomllib.loads(NIGHT_FILE)
SHEET = "xl/worksheets/sheet1.xml"


def as_csv(rows, separator, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return as_bytes(text.getvalue(), encoding)


def as_xlsx(rows, digits_are_numbers, style):
    """Written by hand, as openpyxl refuses to write most of these cells."""

    def cell(value):
        text = escape(str(value))
        if digits_are_numbers and re.fullmatch(r"[-+0-9.e]+|NaN|Infinity", text):
            return f'<c s="{style}"><v>{text}</v></c>'
        return f'<c t="inlineStr"><is><t>{text}</t></is></c>'

    data = as_bytes("".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows))
    filled = {SHEET: lambda part: re.sub(b"<row.*</row>", lambda _: data, part)}
    return repacked(WITH_A_DATE_STYLE, filled)


def with_a_date_style(book):
    book.active["A1"].number_format = "yyyy-mm-dd"


WITH_A_DATE_STYLE = workbook([1], then=with_a_date_style)


@st.composite
def damaged_inside(draw, content):
    with ZipFile(io.BytesIO(content)) as archive:
        name = draw(st.sampled_from([SHEET, SHEET, *archive.namelist()]))
        part = archive.read(name)
    values = list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', part))
    start, end = draw(st.sampled_from(values)).span()
    damaged = part[:start] + draw(scraps) + part[end:]
    return repacked(content, {name: lambda _: damaged})


def sheets(kind):
    rows, book = altered([SHEETS[kind]], texts), workbook(*SHEETS[kind])
    samples = [path.read_bytes() for path in sorted(SAMPLES.glob(f"{kind}/*"))]
    return st.one_of(
        st.builds(as_csv, rows, st.sampled_from(",;\t"), encodings),
        st.builds(as_xlsx, rows, st.booleans(), st.sampled_from([0, 1])),
        spliced(st.sampled_from([as_csv(SHEETS[kind], ",", "utf-8"), *samples]), scraps),
        damaged_inside(book),
        spliced(st.just(book), scraps) | st.binary(max_size=40),
    )


def settings_files(documents, *samples):
    damaged = altered(documents).map(as_toml).map(as_bytes)
    good = st.builds(as_bytes, st.sampled_from([*map(as_toml, documents), *samples]), encodings)
    return st.one_of(damaged, damaged, damaged, spliced(good, scraps))


FILES = {kind: sheets(kind) for kind in SHEETS} | {
    "floor": settings_files(FLOORS),
    "night": settings_files([NIGHT], *[NIGHT_FILE] * 3),
}
GOOD = {kind: as_csv(rows, ",", "utf-8") for kind, rows in SHEETS.items()}
GOOD |= {"floor": as_toml(FLOORS[0]), "night": NIGHT_FILE}


@pytest.fixture
def prepared(house):
    with mock.patch("casino.management.base.prepare"):  # most of an import's time
        yield


@pytest.mark.parametrize("kind", IMPORTS)
def test_a_file_is_imported_whole_or_refused_in_words(prepared, kind):
    night = ["--night", planned().slug] if kind in {"night", "guests"} else []
    options = night if IMPORTS[kind].of_a_night else []
    held = partial(exported, "tickets" if kind == "guests" else kind, *night)
    cash, on_file, statuses = money(), held(), set()

    @fuzz(60, content=FILES[kind])
    @example(content=GOOD[kind])
    def import_it(content):
        with undone():
            done = imported(kind, content, *options)
            assert len((done.out + done.err).encode()) < 20_000
            if done.status:
                assert done.err.endswith("Nothing was imported."), done.err
                assert (held(), money()) == (on_file, cash)
            else:
                now = held()
                assert imported(kind, now, *options).status == 0, "its own export is refused"
                assert held() == now
                # A floor may fund a new machine.
                assert money() == cash or (kind == "floor" and not audit().first_difference)
        statuses.add(done.status)

    import_it()
    assert statuses == {0, 1}


@pytest.mark.parametrize(
    ("floor", "cause"),
    [
        ("[house]\ncapacity = 1e99999999999999999999", "too many digits"),
        (f"[[tables]]\nslug = 0x{'f' * 5000}", "too many digits"),
        (f"[house]\nday_starts.{'a.' * 1100}a = 1", "nested at most 20 deep"),
    ],
    ids=["exponent", "hexadecimal", "dotted key"],
)
def test_a_floor_with_what_python_cannot_print_is_refused(prepared, floor, cause):
    done = imported("floor", floor)
    assert (done.status, cause in done.err) == (1, True)
