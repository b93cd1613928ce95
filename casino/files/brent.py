"""Brent prices as a file. A file's price replaces the one on file; a frozen rate stays."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import ROUND_HALF_UP
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.audit_trail import Attribution
from cashier.models import BrentPrice
from casino.files.daily import DATE_HEADINGS, read_days
from casino.files.proposal import Effect, SheetProposal
from casino.files.sheets.amounts import DOLLARS, Amounts
from casino.files.sheets.columns import Column, Layout
from casino.files.sheets.dates import DateOrder, looks_like_date
from casino.files.sheets.problems import fault
from casino.files.sheets.sheet import Sheet
from casino.files.sheets.words import folded
from core.csv_writing import Cell, csv_lines
from core.money import as_decimal
from core.refusals import Phrase, gettext_noop, quoted

HIGHEST_PRICE = 1_000_00  # anything more has lost its decimal mark

_NO_PRICE = frozenset({"", ".", "-", "--", "na", "n/a", "#n/a", "#n/d", "nd", "nan", "null"})
_PERIODS = r"month|week(of)?|year|quarter|mes|semana|setmana|ano|any"
_NOT_DAILY = re.compile(f"{_PERIODS}|[mwa]coilbrenteu|.*(weekly|monthly|annual|mensual).*")
_NOT_BRENT_IN_DOLLARS = re.compile(r"€|\beur(os?)?\b|^(?!.*brent).*wti", re.IGNORECASE)

_CHANGES = gettext_noop("changes in the price")
_PERCENTAGES = gettext_noop("percent changes")
_INDEX = gettext_noop("an index")
# FRED adds its code to the series' name, and then perhaps the date of a vintage.
_FRED_UNITS = {
    "chg|ch1": _CHANGES,
    "pch|pc1|pca|cch|cca": _PERCENTAGES,
    "log": gettext_noop("logarithms"),
    "nbd[0-9]*": _INDEX,
}
_TRANSFORMED = f".*brent.*({'|'.join(_FRED_UNITS)})([0-9]{{8}})?"
_OTHER_UNITS = {
    r"%|\b(percent(age)?|pct|porcent\w+|percentual|percentatge)\b": _PERCENTAGES,
    r"\b(change|variaci[oó]n?)\b": _CHANGES,
    r"= ?100\b": _INDEX,
} | {rf"\b({codes})\b": units for codes, units in _FRED_UNITS.items()}


class Price(NamedTuple):
    date: date
    price: int


def export_brent() -> Iterator[str]:
    prices = BrentPrice.objects.order_by("date").values_list("date", "price")
    return csv_lines(Price._fields, ((day, as_decimal(price)) for day, price in prices.iterator()))


class BrentProposal(SheetProposal[Price]):
    layout = Layout(
        [
            Column("date", [*DATE_HEADINGS, _PERIODS], required=True),
            Column(
                "price",
                [
                    f"(?!{_TRANSFORMED}$).*(brent|rbrte).*",
                    r"(price|precio|preu|close|cierre|tancament)(usd)?",
                    r".*(price|precio|preu|cotizacion|cotitzacio).*|value|valor|ultimo|usd",
                    _TRANSFORMED,  # only to say why it will not do
                ],
                required=True,
            ),
        ],
        is_key=looks_like_date,
        without_header=Price._fields,
    )
    headings = (_("Date"), _("Dollars a barrel"))

    def compare(self, sheet: Sheet, dates: DateOrder | None) -> dict[Price, Effect]:
        _check_series(sheet)
        amounts = Amounts((text for _line, text in sheet.column("price")), DOLLARS)
        prices = read_days(sheet, dates, lambda _day, cells: _price(cells["price"], amounts))
        self.note_count(
            sum(text.lower() in _NO_PRICE for _line, text in sheet.column("price")),
            gettext_noop("Days without a price, such as holidays: %(count)s."),
        )
        present = dict(BrentPrice.objects.values_list("date", "price"))
        return {
            Price(day, price): Effect.of(present.get(day), price) for day, price in prices.items()
        }

    def show(self, entry: Price) -> Sequence[Cell]:
        return entry.date, as_decimal(entry.price)

    def carry_out(self, attribution: Attribution) -> None:
        prices = [BrentPrice(**each._asdict()) for each in self.to_write]
        with transaction.atomic():
            before = BrentPrice.objects.count()
            BrentPrice.objects.bulk_create(
                prices, update_conflicts=True, unique_fields=["date"], update_fields=["price"]
            )
            after = BrentPrice.objects.count()
            self.record(attribution, gettext_noop("Imported Brent prices"), before, after)


def _check_series(sheet: Sheet) -> None:
    _check_units(sheet)
    for heading in map(sheet.heading, Price._fields):
        if _NOT_DAILY.fullmatch(folded(heading)):
            message = gettext_noop("These are not daily prices: a column is headed %(heading)s.")
        elif _NOT_BRENT_IN_DOLLARS.search(heading):
            message = gettext_noop(
                "These are not Brent prices in dollars: a column is headed %(heading)s."
            )
        else:
            continue
        raise sheet.at_start(fault(message, heading=quoted(heading)))


def _check_units(sheet: Sheet) -> None:
    heading = sheet.heading("price")
    for mark, units in _OTHER_UNITS.items():
        if re.search(mark, heading.replace("_", " "), re.IGNORECASE):
            message = gettext_noop(
                "The column %(heading)s holds %(units)s, not prices. "
                "Download the series in dollars per barrel."
            )
            raise sheet.at_start(fault(message, heading=quoted(heading), units=Phrase(units)))


def _price(text: str, amounts: Amounts) -> int | None:
    if text.lower() in _NO_PRICE:
        return None
    price = int((amounts.read(text) * 100).to_integral_value(ROUND_HALF_UP))
    if not 0 < price <= HIGHEST_PRICE:
        message = gettext_noop("%(text)s is no price for a barrel: it is from 0.01 to %(most)s.")
        raise fault(message, text=quoted(text), most=as_decimal(HIGHEST_PRICE))
    return price
