from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from casino.files.kinds import EXPORTS
from casino.management.base import CasinoCommand


class Command(CasinoCommand):
    help = _("Write a list, the floor or the records to standard output.")

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("kind", choices=EXPORTS)

    def handle(self, *args: Any, kind: str, **options: Any) -> None:
        export = EXPORTS[kind]
        for text in export.lines():
            self.stdout.write(text)
        if export.warning and (warning := export.warning()):
            self.say(warning)
