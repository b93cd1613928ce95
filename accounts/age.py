"""How old someone is."""

from calendar import monthrange
from datetime import date

OLDEST_AGE = 120


def age_on(day: date, born: date) -> int:
    """Whole years. In a common year, someone born on 29 February turns a year on 1 March."""
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


def latest_birth_date(day: date, age: int) -> date:
    """Of anyone who is at least that old on that day."""
    year = day.year - age
    return date(year, day.month, min(day.day, monthrange(year, day.month)[1]))


def is_implausibly_old(day: date, born: date) -> bool:
    return (born.year + OLDEST_AGE, born.month, born.day) < (day.year, day.month, day.day)
