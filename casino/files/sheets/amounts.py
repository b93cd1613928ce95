"""Amounts as spreadsheets show them. Whether 1.234 is a thousand or one is never guessed."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from casino.files.sheets.problems import fault
from casino.files.sheets.rows import Number
from core.money import LARGEST_AMOUNT, as_decimal
from core.refusals import gettext_noop, quoted

EUROS = re.compile(r"€|eur(os?)?", re.IGNORECASE)
DOLLARS = re.compile(r"(us)?\$|usd", re.IGNORECASE)

_ANY_CURRENCY = re.compile(r"[€$£¥]|\b(EUR|USD|GBP)\b")
_SIGNS = str.maketrans("−–’´", "--''")
_NEGATIVE = re.compile(r"- ?(.+)|(.+?) ?-|\((.+)\)")
_SPELLINGS = {
    mark: re.compile(
        rf"(?=.*[0-9])(?P<units>[0-9]*|[1-9][0-9]{{0,2}}([{between}])[0-9]{{3}}(\2[0-9]{{3}})*)"
        rf"(?:[{mark}](?P<decimals>[0-9]*)|'(?P<cents>[0-9]{{1,2}}))?(?P<power>[eE][-+]?[0-9]{{1,2}})?"
    )
    for mark, between in ((".", ", '"), (",", ". '"))
}
_LONGEST = 40


class Amounts:
    """Reads a file's amounts, by the decimal mark that those beyond doubt have."""

    def __init__(self, cells: Iterable[str], currency: re.Pattern[str]) -> None:
        self._currency = currency
        typed = (self._readings(cell) for cell in cells if not isinstance(cell, Number))
        self._marks = {mark for readings in typed if len(readings) == 1 for mark in readings}

    def read(self, text: str) -> Decimal:
        readings = self._readings(text)
        if not text:
            raise fault(gettext_noop("An amount is missing."))
        if not readings and _ANY_CURRENCY.search(self._currency.sub("", text)):
            raise fault(gettext_noop("%(text)s is in another currency."), text=quoted(text))
        if not readings:
            raise fault(
                gettext_noop("%(text)s is not an amount. Write it like 12.50."), text=quoted(text)
            )
        values = set(readings.values())
        if len(values) > 1:
            values = {readings[mark] for mark in self._marks}
        if len(values) != 1:
            message = gettext_noop(
                "%(text)s could have decimals or thousands. Write it with two decimals."
            )
            raise fault(message, text=quoted(text))
        if abs(value := values.pop()) > as_decimal(LARGEST_AMOUNT):
            message = gettext_noop("The amount is too large: the most is %(largest)s.")
            raise fault(message, largest=as_decimal(LARGEST_AMOUNT))
        return value

    def hundredths(self, text: str) -> int:
        # A sum that a program made in floating point is off in some far decimal.
        hundredths = round(self.read(text) * 100, 4)
        if hundredths != int(hundredths):
            raise fault(gettext_noop("%(text)s has more than two decimals."), text=quoted(text))
        return int(hundredths)

    def _readings(self, text: str) -> dict[str, Decimal]:
        """The text's value by each decimal mark under which it is a number."""
        if len(text) > _LONGEST:
            return {}
        plain = unicodedata.normalize("NFKC", text.translate(_SIGNS))
        bare = self._currency.sub("", plain, count=1).strip().removeprefix("+")
        sign = ""
        if negative := _NEGATIVE.fullmatch(bare):
            sign, bare = "-", "".join(negative.groups("")).strip()
        marks = "." if isinstance(text, Number) else ".,"
        return {
            mark: _value(sign, spelt)
            for mark in marks
            if (spelt := _SPELLINGS[mark].fullmatch(bare))
        }


def _value(sign: str, spelt: re.Match[str]) -> Decimal:
    parts = spelt.groupdict("")
    units = re.sub("[^0-9]", "", parts["units"])
    return Decimal(f"{sign}0{units}.{parts['decimals']}{parts['cents']}{parts['power']}")
