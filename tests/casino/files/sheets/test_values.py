"""Dates and amounts in a file."""

from datetime import date
from decimal import Decimal

import pytest

from casino.files.sheets.amounts import EUROS, Amounts
from casino.files.sheets.dates import DateOrder, Dates, UnclearDates
from casino.files.sheets.rows import Number
from core.refusals import Refusal


def dates(*texts, order=None, ahead=False):
    reader = Dates(enumerate(texts, 1), order, ahead=ahead)
    return [reader.read(text) for text in texts]


def amounts(*texts):
    return list(map(Amounts(texts, EUROS).read, texts))


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-25", "2026/3/25", "20260325", "2026-03-25T23:30:00Z", "25/03/2026 0:00",
        "25.3.26", "3/25/2026", "25-Mar-26", "March 25th, 2026", "Wednesday, 25 March 2026",
        "miércoles, 25 de marzo de 2026", "25 de març del 2026", "46106",
    ],
)  # fmt: skip
def test_usual_spellings_of_a_date(clock, text):
    assert dates(text) == [date(2026, 3, 25)]


@pytest.mark.parametrize(
    "text", ["31/02/2026", "2026-13-01", "March 2026", "2026", "25/03/026", "0226-03-25", "soon"]
)
def test_what_is_no_date(text):
    with pytest.raises(Refusal, match="is not a date"):
        dates(text)


def test_the_whole_column_decides_whether_the_day_comes_first():
    assert dates("01/02/2026", "13/02/2026")[0] == date(2026, 2, 1)
    assert dates("01/02/2026", "02/13/2026")[0] == date(2026, 1, 2)
    assert dates("02/02/2026") == [date(2026, 2, 2)]


def test_the_order_is_asked_for_if_no_date_settles_it():
    with pytest.raises(UnclearDates) as unclear:
        dates("2026-02-13", "01/02/2026")
    assert str(unclear.value).startswith("Line 2: “01/02/2026” could have")
    assert dates("01/02/2026", order=DateOrder.MONTH_FIRST) == [date(2026, 1, 2)]


def test_a_column_in_both_orders_is_refused():
    with pytest.raises(Refusal, match="not a date with the day first"):
        dates("13/02/2026", "02/13/2026")


def test_a_short_year_goes_by_whether_the_dates_lie_ahead(clock):
    assert dates("20/05/87")[0].year == 1987
    assert dates("20/05/87", ahead=True)[0].year == 2087


@pytest.mark.parametrize(
    "text",
    [
        "-1234.5", "-1234,50", "-1.234,50 €", "-€1,234.50", "EUR -1 234,5", "−1\u202f234,50",
        "(1,234.50)", "1234.50-", "-1'234.50", "-1.234'50", "-1.2345E+03",
    ],
)  # fmt: skip
def test_usual_spellings_of_an_amount(text):
    assert amounts(text) == [Decimal("-1234.5")]


def test_the_other_amounts_decide_between_decimals_and_thousands():
    assert amounts("1.234", "12,50")[0] == 1234
    assert amounts("1.234", "12.50")[0] == amounts(Number("1.234"))[0] == Decimal("1.234")


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["1.234", "7"], "decimals or thousands"),
        (["1.234", "12,50", "12.50"], "decimals or thousands"),
        (["12,34,56"], "not an amount"),
        (["12 50"], "not an amount"),
        (["NaN"], "not an amount"),
        (["$12.50"], "another currency"),
        (["1e99"], "too large"),
        ([""], "missing"),
    ],
)
def test_an_amount_is_never_guessed(texts, cause):
    with pytest.raises(Refusal, match=cause):
        amounts(*texts)
