from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from accounts.trail import Warrant
from cashier.days import clock_day, open_day
from cashier.models import ClosedDay
from cashier.money import format_amount
from casino.closing import close_early, close_ended_days, write_earnings_file
from casino.management.base import CasinoCommand, Failure


class Command(CasinoCommand):
    help = _("Close the business days that have ended.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        now = _("also close the day that the clock is in; what follows belongs to the next")
        parser.add_argument("--now", action="store_true", help=now)
        parser.add_argument("--reason", default="", help=_("why, for the audit trail"))

    def handle(self, *args: Any, now: bool, reason: str, **options: Any) -> None:
        closed = close_ended_days()
        if now and (today := close_early(clock_day(), Warrant(None, reason))):
            closed.append(today)
        for day in closed:
            self.stdout.write(_in_a_line(day))
        if not closed:
            self.say(_("There was no day to close."))
        self.say(_("The open day is %(day)s.") % {"day": open_day().isoformat()})
        if not write_earnings_file():
            raise Failure(_("earnings.csv is out of date. Run this again once it can be written."))


def _in_a_line(day: ClosedDay) -> str:
    return _("Closed %(day)s: commissions %(commissions)s, bets %(bets)s, total %(total)s.") % {
        "day": day.date.isoformat(),
        "commissions": format_amount(day.commissions),
        "bets": format_amount(day.bets),
        "total": format_amount(day.total),
    }
