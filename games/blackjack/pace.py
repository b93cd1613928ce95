"""How long pages take to show a round. The server never waits, but its clocks allow for them."""

from collections.abc import Iterable

from games.blackjack.narrative import Chose, Dealt, Drew, Entry, Peeked, Turned
from games.blackjack.schema import BlackjackSettings

_SECONDS = {Dealt: 0.45, Chose: 0.2, Drew: 0.7, Peeked: 0.7, Turned: 0.9}
# A table with shorter times than these deals faster in proportion.
_UNHURRIED_TURN_SECONDS = 10
_UNHURRIED_RESULT_SECONDS = 3


def seconds_to_show(entries: Iterable[Entry], settings: BlackjackSettings) -> float:
    scale = min(
        1,
        settings.turn_seconds / _UNHURRIED_TURN_SECONDS,
        settings.result_seconds / _UNHURRIED_RESULT_SECONDS,
    )
    return round(scale * sum(_SECONDS[type(entry)] for entry in entries), 3)
