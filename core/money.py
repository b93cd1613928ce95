"""Amounts: whole hundredths inside the program, strings like "12.50" outside it."""

import re
from decimal import Decimal
from functools import lru_cache

from core.refusals import Refusal, gettext_noop, quoted

LARGEST_AMOUNT = 1_000_000_000_00

_NUMBER = re.compile(r"(-?)([0-9]+)(?:[.,]([0-9]+))?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,\s])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)[.,]([0-9]{1,2})")


def parse_amount(text: object, *, allow_zero: bool = False, code: str = "invalid_amount") -> int:
    """Read digits with at most two decimals, or refuse with `code` and the cause.

    >>> parse_amount("12.50"), parse_amount("12,5"), parse_amount("7")
    (1250, 1250, 700)
    """

    def refusal(message: str) -> Refusal:
        return Refusal(code, message, text=quoted(text), largest=as_decimal(LARGEST_AMOUNT))

    if not isinstance(text, str):
        raise refusal(gettext_noop('Write the amount as text in quotes, such as "12.50".'))
    if not (number := _NUMBER.fullmatch(text)):
        raise refusal(gettext_noop("%(text)s is not a number. Write it like 12.50."))
    sign, units, decimals = number.groups("")
    if sign:
        raise refusal(gettext_noop("The amount cannot be negative."))
    if len(decimals) > 2:
        raise refusal(
            gettext_noop("%(text)s has more than two decimals. Write a thousand as 1000.")
        )
    digits = (units + decimals.ljust(2, "0")).lstrip("0") or "0"
    if len(digits) > len(str(LARGEST_AMOUNT)) or int(digits) > LARGEST_AMOUNT:
        raise refusal(gettext_noop("The amount is too large: the most is %(largest)s."))
    if digits == "0" and not allow_zero:
        raise refusal(gettext_noop("The amount must be more than zero."))
    return int(digits)


def parse_typed_amount(text: str, *, allow_zero: bool = False) -> int:
    """Read an amount as people type or paste it. `static/casino/js/money.js` does the same.

    >>> parse_typed_amount(" 1.234,50 €"), parse_typed_amount("1,234.50"), parse_typed_amount(".5")
    (123450, 123450, 50)
    """
    bare = text.strip().removeprefix("€").removesuffix("€").strip()
    if grouped := _GROUPED.fullmatch(bare):
        bare = f"{grouped[1].replace(grouped[2], '')}.{grouped[3]}"
    if re.fullmatch(r"[.,][0-9]+", bare):
        bare = f"0{bare}"
    return parse_amount(bare, allow_zero=allow_zero)


@lru_cache(maxsize=4096)  # most stakes are alike
def format_amount(amount: int) -> str:
    """
    >>> format_amount(1250), format_amount(-5)
    ('12.50', '-0.05')
    """
    units, hundredths = divmod(abs(amount), 100)
    return f"{'-' if amount < 0 else ''}{units}.{hundredths:02}"


def as_decimal(amount: int) -> Decimal:
    """The amount for a message or a page, which writes it in the reader's number format."""
    return Decimal(format_amount(amount))
