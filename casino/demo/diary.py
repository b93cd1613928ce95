"""The shape of the invented past: when parties come, and what oil costs."""

import random
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from cashier.days import ONE_DAY, due_to_start

DAYS = 21  # the open day is the last
GUESTS_BY_WEEKDAY = (4, 4, 5, 6, 10, 12, 7)  # from Monday
# How busy each hour is by the clock: a little at midday, and most late in the evening.
BUSY = {
    11: 1, 12: 2, 13: 2, 16: 1, 17: 2, 18: 3, 19: 5, 20: 7, 21: 9, 22: 10, 23: 8, 0: 5, 1: 3, 2: 1,
}  # fmt: skip
FIRST_PRICE = 78_00
DAILY_SWING = 1_40  # the standard deviation of a day's change in price


class Party(NamedTuple):
    arrives: datetime
    size: int


def parties_on(day: date, at_most: int) -> list[Party]:
    """The day's guests, in so many parties. Each party costs the demo time to start."""
    hours = random.choices([*BUSY], [*BUSY.values()], k=at_most)
    guests = GUESTS_BY_WEEKDAY[day.weekday()] + random.randint(0, 2)
    sizes = Counter(hours[guest % at_most] for guest in range(guests))
    return sorted(Party(_some_time_in(hour, day), size) for hour, size in sizes.items())


def brent_prices(first: date, last: date) -> Iterator[tuple[date, int]]:
    """A random walk, in cents. As on the real market, weekends have no price."""
    price = FIRST_PRICE
    for day in days_from(first, last):
        if day.weekday() < 5 or day == first:
            price += round(random.gauss(0, DAILY_SWING))
            yield day, price


def days_from(first: date, last: date) -> list[date]:
    return [first + offset * ONE_DAY for offset in range((last - first).days + 1)]


def _some_time_in(hour: int, day: date) -> datetime:
    opens = due_to_start(day)
    hours_later = (hour - timezone.localtime(opens).hour) % 24
    return opens + timedelta(hours=hours_later, minutes=random.uniform(0, 30))
