"""The games that a table can offer. A new game needs a line here."""

from collections.abc import Mapping

from games.engine.game import AnyGame
from games.roulette.game import Roulette

GAMES: Mapping[str, AnyGame] = {game.name: game for game in (Roulette(),)}
