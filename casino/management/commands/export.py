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
        for text in EXPORTS[kind].lines():
            self.stdout.write(text)
