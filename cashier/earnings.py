"""The house's record of a business day, added up from the ledger."""

from dataclasses import dataclass
from datetime import date

from django.db.models import Sum

from cashier.commission import rate_on
from cashier.days import open_day
from cashier.models import DayRate, Transfer

Kind = Transfer.Kind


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
    earning = Transfer.objects.filter(
        day=day, kind__in=[Kind.COMMISSION, Kind.HOUSE_WIN, Kind.HOUSE_LOSS]
    )
    sums = dict(earning.values_list("kind").annotate(Sum("amount")))
    return Earnings(
        date=day,
        closed=day < open_day(),
        rate=rate_on(day),
        commissions=sums.get(Kind.COMMISSION, 0),
        bets=sums.get(Kind.HOUSE_WIN, 0) - sums.get(Kind.HOUSE_LOSS, 0),
    )
