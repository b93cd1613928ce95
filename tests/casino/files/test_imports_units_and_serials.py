"""Figures that look right and mean something else: other units, and another count of days."""

from datetime import UTC, date, datetime

import pytest
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from tests.support.files import exported, imported, workbook

pytestmark = pytest.mark.usefixtures("house")

NO_PRICES = "date,price\n"
FRED_UNITS = {
    "CHG": "changes in the price",
    "CH1": "changes in the price",
    **dict.fromkeys(["PCH", "PC1", "PCA", "CCH", "CCA", "PC1_20260612"], "percent changes"),
    "LOG": "logarithms",
    "NBD20150102": "an index",
}


def freds_workbook(series, value):
    def with_its_notes(book):
        book.active.title = "Daily"
        notes = book.create_sheet("README", 0)
        notes.append(["FRED Graph Observations"])
        notes.append([series, "Crude Oil Prices: Brent - Europe", "Data Updated: 2026-06-13"])

    return workbook(["observation_date", series], [date(2026, 6, 12), value], then=with_its_notes)


@pytest.mark.parametrize(("code", "units"), FRED_UNITS.items())
def test_freds_other_units_are_refused_with_the_reason(code, units):
    series = f"DCOILBRENTEU_{code}"
    for file in (f"observation_date,{series}\n2026-06-12,1.25\n", freds_workbook(series, 1.25)):
        done = imported("brent", file)
        assert done.err.startswith(f"Line 1: The column “{series}” holds {units}, not prices.")
    assert exported("brent") == NO_PRICES


@pytest.mark.parametrize(
    "file",
    [
        freds_workbook("DCOILBRENTEU", 80.25),
        "observation_date,DCOILBRENTEU_20260613\n2026-06-12,80.25\n",  # a vintage
        "observation_date,DCOILBRENTEU_PCH,DCOILBRENTEU\n2026-06-12,1.25,80.25\n",
        "Date,Price,Change %\n2026-06-12,80.25,1.25%\n",
        "Date,Brent (Intercontinental Exchange)\n2026-06-12,80.25\n",
    ],
    ids=range(5),
)
def test_prices_are_still_read(file):
    imported("brent", file)
    assert exported("brent") == NO_PRICES + "2026-06-12,80.25\n"


@pytest.mark.parametrize("epoch", [MAC_EPOCH, WINDOWS_EPOCH], ids=["1904", "1900"])
@pytest.mark.parametrize("written", [int, str, lambda serial: serial + 0.75])
@pytest.mark.parametrize(
    ("kind", "header", "others", "day"),
    [
        ("brent", ["date", "price"], [80], date(2025, 3, 4)),
        ("earnings", ["date", "commissions", "bets"], [1, 2], date(2025, 3, 4)),
        ("exclusions", ["until", "document"], ["12345678Z"], date(2027, 3, 4)),
    ],
)
def test_a_bare_serial_counts_as_its_workbook_does(epoch, written, kind, header, others, day):
    row = [written((day - epoch.date()).days), *others]
    imported(kind, workbook(header, row, then=lambda book: setattr(book, "epoch", epoch)))
    assert day.isoformat() in exported(kind).splitlines()[1].split(",")


def test_a_dead_battery_does_not_move_short_years_back_a_century(clock):
    clock.move_to(datetime(2001, 1, 1, tzinfo=UTC))
    imported("brent", "25-Mar-26,80\n25-Mar-99,15\n")
    assert exported("brent") == NO_PRICES + "1999-03-25,15.00\n2026-03-25,80.00\n"
