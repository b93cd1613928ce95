from argparse import ArgumentParser
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.audit_trail import Attribution
from cashier.days import Calendar, clock_day, open_day
from cashier.models import ClosedDay
from casino.actions.closing import (
    Asked,
    close_early,
    close_ended_days,
    doubt_about,
    write_earnings_file,
)
from casino.backups.automatic import back_up_closed_days
from casino.management.base import CasinoCommand, Failure
from casino.report.wrong_date import date_warning
from core.money import format_amount
from core.refusals import quoted
from core.translation import in_words


class Command(CasinoCommand):
    help = _("Close the business days that have ended.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        now = _("also close the day that the clock is in; what follows belongs to the next")
        parser.add_argument("--now", action="store_true", help=now)
        parser.add_argument("--reason", default="", help=_("why, for the audit trail"))
        today = _("confirm the computer's date, if it is more than a week past the books")
        parser.add_argument("--today", metavar="YYYY-MM-DD", help=today)

    def handle(self, *args: Any, now: bool, reason: str, today: str | None, **options: Any) -> None:
        asked = _how_sure(today)
        closed = close_ended_days(asked)
        doubt = doubt_about(Calendar.read(), asked)
        if (
            now
            and not doubt
            and (early := close_early(clock_day(), Attribution(None, reason), asked))
        ):
            closed.append(early)
        for day in closed:
            self.stdout.write(_in_a_line(day))
        if doubt:
            self.say(in_words(doubt))
            self.say(_("If the date is right, confirm it: add --today and today's date."))
        else:
            if not closed:
                self.say(_("There was no day to close."))
            self.say(_("The open day is %(day)s.") % {"day": open_day().isoformat()})
            if warning := date_warning():
                self.say(warning)
        if failure := back_up_closed_days():
            self.say(_("The automatic backup has failed. %(cause)s") % {"cause": in_words(failure)})
        if not write_earnings_file():
            raise Failure(_("earnings.csv is out of date. Run this again once it can be written."))
        if now and doubt:
            raise Failure(_("The day was not closed."))


def _how_sure(today: str | None) -> Asked:
    if today is None:
        return Asked.BY_STAFF
    by_the_clock = timezone.localdate().isoformat()
    if today.strip() not in {by_the_clock, clock_day().isoformat()}:  # they differ before 06:00
        words = _("This computer's date is %(today)s, not %(given)s, so nothing was closed.")
        raise Failure(words % {"today": by_the_clock, "given": quoted(today)})
    return Asked.BY_STAFF_SURE_OF_THE_DATE


def _in_a_line(day: ClosedDay) -> str:
    return _("Closed %(day)s: commissions %(commissions)s, bets %(bets)s, total %(total)s.") % {
        "day": day.date.isoformat(),
        "commissions": format_amount(day.commissions),
        "bets": format_amount(day.bets),
        "total": format_amount(day.total),
    }
