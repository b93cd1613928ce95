"""Closed days as a file. Imported days are history for the report, and move no chips."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.audit_trail import Attribution
from cashier.days import ONE_DAY, Calendar, next_to_close
from cashier.earnings import Earned, earned_by_day
from cashier.ledger import open_ledger
from cashier.models import ClosedDay
from casino.actions.closing import close_ended_days, write_earnings_file
from casino.files.daily import DATE_HEADINGS, read_days
from casino.files.proposal import Effect, SheetProposal
from casino.files.sheets.amounts import EUROS, Amounts
from casino.files.sheets.columns import Column, Layout
from casino.files.sheets.dates import DateOrder, looks_like_date
from casino.files.sheets.problems import fault
from casino.files.sheets.sheet import Sheet
from casino.report.period import Period
from core.csv_writing import Cell, csv_lines
from core.db_snapshot import read_snapshot
from core.money import as_decimal
from core.refusals import Refusal, gettext_noop, quoted

_AMOUNTS = ("commissions", "bets", "total")
_EARNINGS = r"(earnings|ganancias?|guanys?|beneficios?|beneficis?|ingresos|ingressos)"
_BY = f"({_EARNINGS}(from|on|por|per|en)?)?"


class EarningsRow(NamedTuple):
    date: date
    commissions: int
    bets: int

    @property
    def cells(self) -> Sequence[Cell]:
        total = self.commissions + self.bets
        return self.date, as_decimal(self.commissions), as_decimal(self.bets), as_decimal(total)


def export_earnings() -> Iterator[str]:
    close_ended_days()
    with read_snapshot():
        days = _closed_days() | _ended_days()
    return csv_lines(["date", *_AMOUNTS], (day.cells for day in days.values()))


def unclosed_warning() -> str | None:
    """What to know of an export that has just been made, if any of its figures may change."""
    if not (ended := _ended_days()):
        return None
    words = gettext("From %(day)s on, these days have ended by the clock but are not closed yet.")
    return words % {"day": min(ended).isoformat()}


class EarningsProposal(SheetProposal[EarningsRow]):
    layout = Layout(
        [
            Column("date", DATE_HEADINGS, required=True),
            Column("commissions", [f"{_BY}comm?iss?io(n|ns|nes)?(eur)?"], required=True),
            Column(
                "bets",
                [f"{_BY}(bets?|betting|apuestas|apostes){_EARNINGS}?(eur)?"],
                required=True,
            ),
            Column("total", [f"{_EARNINGS}?(total(s|es)?|suma?){_EARNINGS}?(eur)?"]),
        ],
        is_key=looks_like_date,
    )
    headings = (_("Date"), _("Commissions"), _("Earnings from bets"), _("Total"))

    def compare(self, sheet: Sheet, dates: DateOrder | None) -> dict[EarningsRow, Effect]:
        close_ended_days()  # as housekeeping would at any moment, so a dry run may too
        amounts = Amounts((text for name in _AMOUNTS for _line, text in sheet.column(name)), EUROS)
        books = _Books()
        days = read_days(sheet, dates, lambda day, cells: books.checked(_read(day, cells, amounts)))
        return {day: Effect.of(books.known.get(day.date), day) for day in days.values()}

    def show(self, entry: EarningsRow) -> Sequence[Cell]:
        return entry.cells

    def carry_out(self, attribution: Attribution) -> None:
        close_ended_days()
        with open_ledger() as ledger:  # days are closed under the bank's lock
            books = _Books()  # again, since another import may have come first
            added = ClosedDay.objects.bulk_create(
                ClosedDay(**day._asdict(), closed_at=ledger.now, is_imported=True)
                for day in self.to_write
                if books.checked(day).date not in books.known
            )
            before = len(books.closed)
            self.record(attribution, gettext_noop("Imported earnings"), before, before + len(added))
        write_earnings_file()


class _Books:
    """The days as they stand, which no import may contradict."""

    def __init__(self) -> None:
        self.closed, self._first_open = _closed_days(), next_to_close()
        self._ended = _ended_days()
        self.known = self.closed | self._ended

    def checked(self, day: EarningsRow) -> EarningsRow:
        if ended := self._ended.get(day.date):
            if ended != day:
                message = gettext_noop(
                    "%(day)s is in the books here with commissions of %(commissions)s and earnings "
                    "from bets of %(bets)s, which a file cannot change."
                )
                raise _contradicting(ended, message)
            return day
        if day.date >= self._first_open:
            message = gettext_noop("The business day %(day)s is open or still to come.")
            raise fault(message, day=day.date)
        if (closed := self.closed.get(day.date, day)) != day:
            message = gettext_noop(
                "%(day)s is closed here with commissions of %(commissions)s and earnings from bets "
                "of %(bets)s, and a closed day never changes."
            )
            raise _contradicting(closed, message)
        return day


def _contradicting(held: EarningsRow, message: str) -> Refusal:
    commissions, bets = as_decimal(held.commissions), as_decimal(held.bets)
    return fault(message, day=held.date, commissions=commissions, bets=bets)


def _closed_days() -> dict[date, EarningsRow]:
    days = map(
        EarningsRow._make, ClosedDay.objects.order_by("date").values_list(*EarningsRow._fields)
    )
    return {day.date: day for day in days}


def _ended_days() -> dict[date, EarningsRow]:
    """Those that wait to be closed. While the clock is doubted, only as far as the entries go."""
    calendar, first = Calendar.read(), next_to_close()
    last = calendar.open_day - ONE_DAY
    if calendar.doubts_the_clock:
        last = calendar.last_entry or last
    earned = earned_by_day(first, last)
    return {day: EarningsRow(day, *earned.get(day, Earned())) for day in Period(first, last).dates}


def _read(day: date, cells: Mapping[str, str], amounts: Amounts) -> EarningsRow:
    commissions, bets = (amounts.hundredths(cells[name]) for name in ("commissions", "bets"))
    if commissions < 0:
        raise fault(gettext_noop("Commissions cannot be negative."))
    if (total := cells.get("total")) and amounts.hundredths(total) != commissions + bets:
        message = gettext_noop(
            "The total is %(total)s, but commissions and bets add up to %(sum)s."
        )
        raise fault(message, total=quoted(total), sum=as_decimal(commissions + bets))
    return EarningsRow(day, commissions, bets)
