import secrets
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from casino.management.base import CasinoCommand
from core.money import format_amount
from games.slots.example import example_run
from games.slots.machine import Outcome


class Command(CasinoCommand):
    help = _("Put 30.00 into the example slot machine, and play while the credit lasts.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--seed", type=int, metavar="N", help=_("the same whole number gives the same run")
        )

    def handle(self, *args: Any, seed: int | None, **options: Any) -> None:
        if seed is None:
            seed = secrets.randbelow(10**9)
            self.say(_("To see this run again, add: --seed %(seed)s") % {"seed": seed})
        for outcome, credit in example_run(seed):
            fruits = " ".join(f"{_(fruit):10}" for fruit in outcome.fruits)
            left = _("credit %(credit)s") % {"credit": format_amount(credit)}
            self.stdout.write(f"{fruits}  {_verdict(outcome):26} {left}")


def _verdict(outcome: Outcome) -> str:
    if outcome.prize is None:
        return _("no prize")
    message = _("%(prize)s withheld (%(reason)s)") if outcome.withheld else _("wins %(prize)s")
    return message % {"prize": format_amount(outcome.prize.amount), "reason": outcome.withheld}
