"""The commission on chips, which follows the price of Brent oil. Rates are hundredths of 1%."""

from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext

from cashier.models import BrentPrice, CashierPolicy, DayRate

STALE_AFTER = timedelta(days=14)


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
    if frozen := DayRate.objects.filter(day=day).first():
        return frozen
    policy = CashierPolicy.current()
    if brent := _latest_price(day):
        rate = rate_for_price(brent.price, policy)
        return DayRate(day=day, rate=rate, price=brent.price, price_date=brent.date)
    return DayRate(day=day, rate=policy.default_rate)


def price_warning(day: date) -> str | None:
    """What staff should know about the price on file, if anything."""
    brent = _latest_price(day)
    if brent is None:
        return gettext("There is no Brent price on file, so the default rate applies.")
    if day - brent.date > STALE_AFTER:
        age = (day - brent.date).days
        return gettext("The latest Brent price is %(days)s days old.") % {"days": age}
    return None


def _latest_price(day: date) -> BrentPrice | None:
    return BrentPrice.objects.filter(date__lte=day).first()
