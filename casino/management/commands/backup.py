import signal
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from casino.backups.taking import back_up
from casino.management.base import CasinoCommand, Failure


class Command(CasinoCommand):
    help = _("Copy the whole casino to a file, while play goes on.")
    needs_database = False  # it must neither create nor migrate it

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help=_("overwrite the file"))

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        if file == Path("-"):
            raise Failure(_("A backup cannot go through a pipe. Name a file."))
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up
        back_up(file, replace=replace)
        self.say(_("The backup is in %(name)s.") % {"name": file})
