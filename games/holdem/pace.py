"""How long pages take to show a hand. The server never waits, but its clocks allow for them."""

from enum import Enum

from games.holdem.schema import HoldemSettings

SEEDS_SECONDS = 2  # the longest that the deal waits for them
AWAY_SECONDS = 5  # of a turn, for a player who has left or let their last one run out

# A table with shorter times than these deals faster in proportion.
_UNHURRIED_TURN_SECONDS = 10
_UNHURRIED_RESULT_SECONDS = 3


class Pace(Enum):
    BLIND = 0.2
    CHOICE = 0.25
    CHIPS = 0.4
    STREET = 0.6
    SHOWING = 0.7
    DEAL = 0.8
    AWARD = 1.2
    ALL_IN_STREET = 2.0

    def at(self, settings: HoldemSettings) -> float:
        scale = min(
            1,
            settings.turn_seconds / _UNHURRIED_TURN_SECONDS,
            settings.result_seconds / _UNHURRIED_RESULT_SECONDS,
        )
        return round(scale * self.value, 3)
