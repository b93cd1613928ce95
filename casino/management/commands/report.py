from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from cashier.commission import price_warning
from casino.actions.closing import close_ended_days
from casino.management.base import CasinoCommand
from casino.report import terminal
from casino.report.figures import report_on
from casino.report.period import LONGEST_RANGE, chosen_period
from casino.report.wrong_date import date_warning


class Command(CasinoCommand):
    help = _("Show the report for a business day, or for a range of them.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        first = _("the first day of a range of up to %(days)s") % {"days": LONGEST_RANGE}
        parser.add_argument("--date", help=_("as YYYY-MM-DD; the open day by default"))
        parser.add_argument("--from", metavar="DATE", help=first)
        parser.add_argument("--to", metavar="DATE", help=_("its last; the open day by default"))
        parser.add_argument("--json", action="store_true", help=_("write JSON"))

    def handle(self, *args: Any, **options: Any) -> None:
        close_ended_days()
        report = report_on(chosen_period(options["date"], options["from"], options["to"]))
        self.stdout.write(terminal.as_json(report) if options["json"] else terminal.as_text(report))
        if report.is_provisional and (warning := price_warning(report.period.last)):
            self.say(warning)
        if warning := date_warning():
            self.say(warning)
