import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.money import LARGEST_AMOUNT, format_amount, parse_amount, parse_typed_amount
from core.refusals import Refusal


@pytest.mark.parametrize(
    "typed", ["12.50", "12,50", "12,5", " 12.50 ", "€12.50", "12,50 €", "012.5"]
)
def test_these_all_mean_twelve_fifty(typed):
    assert parse_typed_amount(typed) == 12_50


@pytest.mark.parametrize("typed", ["1,234.50", "1.234,50", "1 234,50", "1\u202f234,5"])
def test_thousands_are_read_when_decimals_settle_their_meaning(typed):
    assert parse_typed_amount(typed) == 1_234_50


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0", "more than zero"),
        ("0,00", "more than zero"),
        ("-5", "negative"),
        ("1,000", "two decimals"),
        ("1.000", "two decimals"),
        ("1.000.00", "not a number"),
        ("1000000000.01", "too large"),
        ("9" * 5000, "too large"),
        *((text, "not a number") for text in ["", "NaN", "inf", "1e3", "1_0", "١٢", "5\n5", "²"]),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_amount_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_typed_amount(typed)


@given(st.integers(1, LARGEST_AMOUNT))
def test_an_amount_survives_being_written_and_read(amount):
    written = format_amount(amount)
    assert parse_amount(written) == parse_amount(written.replace(".", ",")) == amount
