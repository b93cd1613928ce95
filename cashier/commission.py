"""The commission on chips, which follows the price of Brent oil. Rates are hundredths of 1%."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext

from cashier.models import BrentPrice, CashierPolicy, DayRate
from core.sql import Prepared

STALE_AFTER = timedelta(days=14)

_FROZEN = Prepared(lambda day: DayRate.objects.filter(day=day))
_LATEST = Prepared(lambda day: BrentPrice.objects.filter(date__lte=day)[:1])


class Quote(NamedTuple):
    chips: int
    commission: int


def quote(money: int, rate: int) -> Quote:
    chips = money * (100_00 - rate) // 100_00
    return Quote(chips, commission=money - chips)


def rate_for_price(price: int, policy: CashierPolicy) -> int:
    rounded_half_up = (price * policy.brent_factor + 5_000) // 10_000
    return min(max(rounded_half_up, policy.min_rate), policy.max_rate)


def rate_on(day: date) -> DayRate:
    """The day's frozen rate or, unsaved, the one that a first purchase would freeze."""
    if frozen := _FROZEN.first(day=day):
        return frozen
    return _rate_from(_latest_price(day), day, CashierPolicy.current())


def rates_on(days: Sequence[date]) -> dict[date, DayRate]:
    """`rate_on` for consecutive days, in a few queries however many they are."""
    span = days[0], days[-1]
    rates = {rate.day: rate for rate in DayRate.objects.filter(day__range=span)}
    prices = {each.date: each for each in BrentPrice.objects.filter(date__range=span)}
    brent, policy = _latest_price(days[0]), CashierPolicy.current()
    for day in days:
        brent = prices.get(day, brent)
        rates.setdefault(day, _rate_from(brent, day, policy))
    return rates


def price_warning(day: date) -> str | None:
    """What staff should know about the price on file, if anything."""
    brent = _latest_price(day)
    if brent is None:
        return gettext("There is no Brent price on file, so the default rate applies.")
    if day - brent.date > STALE_AFTER:
        age = (day - brent.date).days
        return gettext("The latest Brent price is %(days)s days old.") % {"days": age}
    return None


def _rate_from(brent: BrentPrice | None, day: date, policy: CashierPolicy) -> DayRate:
    if brent is None:
        return DayRate(day=day, rate=policy.default_rate)
    rate = rate_for_price(brent.price, policy)
    return DayRate(day=day, rate=rate, price=brent.price, price_date=brent.date)


def _latest_price(day: date) -> BrentPrice | None:
    return _LATEST.first(day=day)
