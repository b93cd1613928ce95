import json
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from cashier.commission import price_warning
from cashier.earnings import Earnings, earnings_on
from cashier.money import format_amount
from casino.management.base import CasinoCommand
from casino.report import chosen_day


class Command(CasinoCommand):
    help = _("Show a business day's commissions and earnings.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--date", help=_("as YYYY-MM-DD; the open day by default"))
        parser.add_argument("--json", dest="as_json", action="store_true", help=_("write JSON"))

    def handle(self, *args: Any, date: str | None, as_json: bool, **options: Any) -> None:
        day = earnings_on(chosen_day(date))
        self.stdout.write(_as_json(day) if as_json else _as_text(day))
        if not day.closed and (warning := price_warning(day.date)):
            self.say(warning)


def _as_json(day: Earnings) -> str:
    figures = {
        "rate": day.rate.rate,
        "commissions": day.commissions,
        "bets": day.bets,
        "total": day.total,
    }
    written = {name: format_amount(figure) for name, figure in figures.items()}
    return json.dumps({"date": day.date.isoformat(), "closed": day.closed, **written})


def _as_text(day: Earnings) -> str:
    rows = {
        _("Date"): day.date.isoformat(),
        _("Status"): _("closed") if day.closed else _("provisional"),
        _("Rate"): f"{format_amount(day.rate.rate)}%",
        _("Commissions"): format_amount(day.commissions),
        _("Earnings from bets"): format_amount(day.bets),
        _("Total"): format_amount(day.total),
    }
    return "\n".join(f"{label:20}{figure:>14}" for label, figure in rows.items())
