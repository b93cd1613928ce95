"""What the casino's commands share: a short --help, and one clear message for a mistake."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError
from django.utils.translation import gettext as _

from casino.setup.opening import prepare
from core.refusals import Refusal
from core.translation import in_words


class CasinoCommand(BaseCommand):
    needs_database = True
    requires_system_checks = []
    suppressed_base_arguments = {
        "--force-color", "--no-color", "--pythonpath", "--settings", "--traceback",
        "--verbosity", "--version",
    }  # fmt: skip

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(prog_name, subcommand.replace("_", "-"), **kwargs)

    def run_from_argv(self, argv: list[str]) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # exports are the same bytes on any system
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        try:
            super().run_from_argv(argv)
        except Failure as failure:
            sys.exit(str(failure))

    def execute(self, *args: Any, **options: Any) -> None:
        with errors_as_failures(traceback=options.get("traceback", False)):
            self.check_options(**options)
            if self.needs_database:
                prepare()
            super().execute(*args, **options)

    def check_options(self, **options: Any) -> None:
        """Refuse what can be refused before the database is touched."""

    def say(self, message: str) -> None:
        """A message for the person, as opposed to a result."""
        self.stderr.write(message, style_func=str)


class Failure(Exception):
    """Ends the command with status 1. Unlike `CommandError`, it prints the message alone."""


@contextmanager
def errors_as_failures(*, traceback: bool = False) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Failure(in_words(refusal)) from None
    except DatabaseError as error:
        if traceback:
            raise
        cause = str(error).partition("\n")[0]  # PostgreSQL's driver goes on with guesses
        raise Failure(_("The database cannot be used: %(cause)s") % {"cause": cause}) from None
