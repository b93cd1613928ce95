import json
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _

from casino.files.text_files import read_lines
from casino.management.base import CasinoCommand
from core.refusals import Refusal
from core.translation import in_words
from games.catalog import GAMES
from games.engine import records
from games.engine.game import Json


class Command(CasinoCommand):
    help = _("Settle scenarios by the games' rules.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help=_("JSON Lines, or - for standard input"))

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        for number, line in read_lines(file):
            self.stdout.write(json.dumps(self.answer(number, line)))

    def answer(self, number: int, line: str) -> Json:
        try:
            scenario = records.read_object(line)
            game = records.game_named(scenario.get("game"), GAMES)
            return {"net": records.replay(game, scenario), **records.aftermath(game, scenario)}
        except Refusal as refusal:
            self.say(_("Line %(number)s: %(why)s") % {"number": number, "why": in_words(refusal)})
            return {"error": refusal.code}
