from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from casino.files.text_files import read_lines
from casino.management.base import CasinoCommand
from core.refusals import Refusal, printable
from core.translation import in_words
from games.catalog import GAMES
from games.engine import records
from nights.scoring import raffle_draw


class Command(CasinoCommand):
    help = _("Check round records: the commitment, the draw and the settlement.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help=_("JSON Lines, or - for standard input"))

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        verdicts = {self.holds(number, line) for number, line in read_lines(file)}
        if not verdicts:
            self.say(_("The file holds no records."))
        if False in verdicts:
            raise SystemExit(1)

    def holds(self, number: int, line: str) -> bool:
        label = _("line %(number)s") % {"number": number}
        try:
            record = records.read_object(line)
            label = printable(record.get("round", label), 80)
            if record.get("game") == raffle_draw.GAME:
                raffle_draw.verify(record)
            else:
                records.verify(records.game_named(record.get("game"), GAMES), record)
        except Refusal as refusal:
            self.stdout.write(f"FAILED {label}: {in_words(refusal)}")
            return False
        self.stdout.write(f"ok {label}")
        return True
