from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from casino.files.kinds import EXPORTS
from casino.files.night_choice import night_arguments, period_arguments
from casino.management.base import CasinoCommand
from core.downloads import in_chunks


class Command(CasinoCommand):
    help = _("Write a list, the floor or the records to standard output.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=EXPORTS)
        parser.add_argument("--night", metavar="SLUG", help=_("the night, for a night's file"))
        parser.add_argument("--from", metavar="DATE", help=_("for bets: the first business day"))
        parser.add_argument("--to", metavar="DATE", help=_("for bets: the last business day"))

    def handle(self, *args: Any, kind: str, **options: Any) -> None:
        export = EXPORTS[kind]
        about = {
            **night_arguments(export, options["night"]),
            **period_arguments(export, options["from"], options["to"]),
        }
        for text in in_chunks(export.lines(**about)):
            self.stdout.write(text)
        if export.warning and (warning := export.warning(**about)):
            self.say(warning)
