"""Hold what the report reads against the ledger and the rounds from which it was added up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from cashier.days import Calendar, first_day
from cashier.earnings import earned_by_the_ledger, earned_by_the_tallies
from cashier.holdings import Holdings, moved_by
from cashier.models import ClosedDay, DaySheet
from cashier.opening_entries import CountedTransfers
from casino.report.period import Period
from core.money import format_amount
from games.models import Round, TableTally


def differences() -> Iterator[str]:
    held: Counter[str] = Counter()
    last, transfers = Calendar.read().books_day, CountedTransfers()
    for day in Period(first_day() or last, last).dates:
        earned = earned_by_the_ledger(day)._asdict()
        held.update(moved_by(transfers.on(day))._asdict())
        if record := ClosedDay.objects.filter(date=day).values(*earned).first():
            yield from _compared(day, dict(record), earned)
        if sheet := DaySheet.objects.filter(day=day).first():
            yield from _compared(day, Holdings.on_sheet(sheet)._asdict(), held)
        yield from _compared(day, earned_by_the_tallies(day)._asdict(), earned)
    yield from _in_the_tables_tallies()


def _compared(day: date, stored: Mapping[str, int], due: Mapping[str, int]) -> Iterator[str]:
    for name, amount in stored.items():
        if amount != due[name]:
            yield _("%(day)s has %(name)s of %(stored)s, but the ledger makes it %(due)s.") % {
                "day": day.isoformat(),
                "name": name,
                "stored": format_amount(amount),
                "due": format_amount(due[name]),
            }


def _in_the_tables_tallies() -> Iterator[str]:
    void = Q(record__has_key="void")
    played = Round.objects.finished().filter(staked__gt=0).values_list("day", "table__slug")
    due = played.annotate(
        rounds=Count("pk", filter=~void),
        settled=Sum("staked", filter=~void, default=0),
        paid=Sum("returned", filter=~void, default=0),
        voided=Count("pk", filter=void),
        refunded=Sum("staked", filter=void, default=0),
    )
    stored = TableTally.objects.values_list(
        "day", "table__slug", "rounds", "staked", "paid", "voided", "refunded"
    )
    for day, slug in sorted({row[:2] for row in {*due} ^ {*stored}}):
        message = _("%(day)s has totals for %(table)s that its rounds do not give.")
        yield message % {"day": day, "table": slug}
