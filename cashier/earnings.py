"""The house's record of a business day: commissions, earnings from bets, and their total."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Sum
from django.utils import timezone

from cashier.commission import rate_on
from cashier.days import hour_of
from cashier.models import ClosedDay, DayRate, HourTally, Transfer, is_the_houses
from core.sql import store

Kind = Transfer.Kind
EARNING = (Kind.COMMISSION, Kind.HOUSE_WIN, Kind.HOUSE_LOSS)


class Earned(NamedTuple):
    commissions: int = 0
    bets: int = 0

    @classmethod
    def of(cls, amounts: Iterable[tuple[str, int]]) -> "Earned":
        """What transfers of these kinds and amounts earn the house."""
        sums: dict[str, int] = dict.fromkeys(EARNING, 0)
        for kind, amount in amounts:
            sums[kind] += amount
        return cls(sums[Kind.COMMISSION], sums[Kind.HOUSE_WIN] - sums[Kind.HOUSE_LOSS])

    @property
    def total(self) -> int:
        return self.commissions + self.bets


@dataclass(frozen=True)
class Earnings:
    date: date
    closed: bool
    rate: DayRate
    commissions: int
    bets: int

    @property
    def total(self) -> int:
        return self.commissions + self.bets


def earnings_on(day: date) -> Earnings:
    record = ClosedDay.objects.filter(date=day).first()
    earned = Earned(record.commissions, record.bets) if record else earned_by_the_tallies(day)
    return Earnings(day, record is not None, rate_on(day), *earned)


def earned_by_the_ledger(day: date) -> Earned:
    """Added up from every transfer, for the close and the audit."""
    transfers = Transfer.objects.filter(day=day, kind__in=EARNING)
    sums = transfers.values_list("kind", "source", "target").annotate(Sum("amount"))
    return Earned.of((kind, amount) for kind, *accounts, amount in sums if _earns(*accounts))


def earned_by_the_tallies(day: date) -> Earned:
    """The same figures for pages, at the same small cost however busy the day."""
    sums = {name: Sum(name, default=0) for name in Earned._fields}
    return Earned(**HourTally.objects.filter(day=day).aggregate(**sums))


def earned_by_day(first: date, last: date) -> dict[date, Earned]:
    """By the tallies, for those of the days that have any."""
    tallies = HourTally.objects.filter(day__range=(first, last)).values_list("day")
    sums = tallies.annotate(Sum("commissions"), Sum("bets"))
    return {day: Earned(commissions, bets) for day, commissions, bets in sums}


def tally(transfers: list[Transfer]) -> None:
    """Count one transaction's transfers, which share their moment."""
    earning = (
        each
        for each in transfers
        if each.kind in EARNING and _earns(each.source_id, each.target_id)
    )
    hours = [
        HourTally(
            day=day,
            starts_at=hour_of(at),
            clock_hour=timezone.localtime(at).hour,
            **Earned.of((each.kind, each.amount) for each in counted)._asdict(),
        )
        for (day, at), counted in groupby(earning, attrgetter("day", "at"))
    ]
    store(hours, key=["day", "starts_at"], adding=Earned._fields)


def _earns(source: str, target: str) -> bool:
    return is_the_houses(source) or is_the_houses(target)
