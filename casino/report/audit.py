"""Hold what the report reads against the ledger and the rounds from which it was added up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from math import isclose

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from cashier.days import Calendar, first_day
from cashier.earnings import earned_by_the_ledger, earned_by_the_tallies
from cashier.holdings import Holdings, moved_by
from cashier.models import ClosedDay, DaySheet
from cashier.opening_entries import CountedTransfers
from casino.report.period import Period
from core.money import format_amount
from games.forecasts import Foreseen, foreseen_in
from games.models import Round, Table, TableTally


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
    for day, slug in sorted({*_miscounted_tables(), *_misforeseen_tables()}):
        message = _("%(day)s has totals for %(table)s that its rounds do not give.")
        yield message % {"day": day, "table": slug}


def _compared(day: date, stored: Mapping[str, int], due: Mapping[str, int]) -> Iterator[str]:
    for name, amount in stored.items():
        if amount != due[name]:
            yield _("%(day)s has %(name)s of %(stored)s, but the ledger makes it %(due)s.") % {
                "day": day.isoformat(),
                "name": name,
                "stored": format_amount(amount),
                "due": format_amount(due[name]),
            }


def _miscounted_tables() -> set[tuple[date, str]]:
    void = Q(void_reason__gt="")  # the audit of the rounds has held this against each record
    played = Round.objects.finished().filter(staked__gt=0).values_list("day", "table__slug")
    due = played.annotate(
        rounds=Count("pk", filter=~void),
        settled=Sum("staked", filter=~void, default=0),
        paid=Sum("returned", filter=~void, default=0),
        voided=Count("pk", filter=void),
        refunded=Sum("staked", filter=void, default=0),
    )
    counted = TableTally.objects.exclude(rounds=0, staked=0, paid=0, voided=0, refunded=0)
    stored = counted.values_list(
        "day", "table__slug", "rounds", "staked", "paid", "voided", "refunded"
    )
    return {row[:2] for row in {*due} ^ {*stored}}


def _misforeseen_tables() -> Iterator[tuple[date, str]]:
    due, slugs = foreseen_in(Round.objects.all()), dict(Table.objects.values_list("pk", "slug"))
    tallies = TableTally.objects.values_list("day", "table", *Foreseen._fields)
    stored = {(day, pk): Foreseen(*figures) for day, pk, *figures in tallies}
    for key in due.keys() | stored.keys():
        pairs = zip(due.get(key, Foreseen()), stored.get(key, Foreseen()), strict=True)
        if not all(isclose(*pair, abs_tol=0.01) for pair in pairs):  # added up in another order
            yield key[0], slugs[key[1]]
