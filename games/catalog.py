"""The games that a table can offer. A new game needs a line here."""

from collections.abc import Mapping

from games.baccarat.game import Baccarat
from games.blackjack.game import Blackjack
from games.craps.game import Craps
from games.engine.game import AnyGame
from games.holdem.game import Holdem
from games.roulette.game import Roulette
from games.slots.game import Slots

GAMES: Mapping[str, AnyGame] = {
    game.name: game for game in (Roulette(), Blackjack(), Baccarat(), Craps(), Holdem(), Slots())
}
