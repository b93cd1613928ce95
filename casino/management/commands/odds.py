import json
import time
from argparse import ArgumentParser
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from casino.management.base import CasinoCommand, Failure
from games.catalog import GAMES
from games.engine.game import Json
from games.engine.odds import Figure
from games.engine.records import game_named

PROGRESS_SECONDS = 2


class Command(CasinoCommand):
    help = _("Work out a game's return to the player.")
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", help=", ".join(GAMES))
        parser.add_argument("rules", help=_("a rule set, or a machine's mode"))
        parser.add_argument("--rounds", type=int, help=_("how many rounds to simulate, if any"))
        parser.add_argument("--json", dest="as_json", action="store_true", help=_("write JSON"))

    def handle(self, *args: Any, game: str, rules: str, rounds: int | None, **options: Any) -> None:
        if rounds is not None and rounds < 100:
            raise Failure(_("--rounds must be at least 100."))
        self.reported_at = time.monotonic()
        odds = game_named(game, GAMES).odds(rules, self.progress, rounds)
        if options["as_json"]:
            figures = {figure.key: _as_json(figure) for figure in odds.figures}
            about = {"game": game, "rules": rules, "return": float(odds.figures[0].share)}
            method = odds.method % odds.details
            whole = about | {"exact": odds.is_exact, "method": method, "figures": figures}
            self.stdout.write(json.dumps(whole))
        else:
            self.stdout.write(
                "\n".join([*map(_as_text, odds.figures), _(odds.method) % odds.details])
            )

    def progress(self, done: int, total: int) -> None:
        if time.monotonic() - self.reported_at >= PROGRESS_SECONDS:
            self.reported_at = time.monotonic()
            self.say(_("%(percent)s%% done") % {"percent": 100 * done // total})


def _as_json(figure: Figure) -> Json:
    share, edge = figure.share, figure.edge
    about = {"share": float(share), "fraction": _fraction(share), "error": figure.error}
    return about if edge is None else about | {"edge": float(edge), "edge_fraction": str(edge)}


def _as_text(figure: Figure) -> str:
    error = "" if figure.error is None else f" ± {figure.error_percent}"
    text = f"{_(figure.label)}: {figure.percent}%{error}{_in_brackets(figure.share)}"
    if figure.edge is None:
        return text
    edge = f"{figure.edge_percent}%{_in_brackets(figure.edge)}"
    return f"{text}; " + _("house edge %(edge)s") % {"edge": edge}


def _in_brackets(share: Fraction | float) -> str:
    return f" ({_fraction(share)})" if _fraction(share) else ""


def _fraction(share: Fraction | float) -> str | None:
    """The exact share, if it is short enough to read."""
    return str(share) if isinstance(share, Fraction) and share.denominator < 10**9 else None
