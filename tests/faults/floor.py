"""A table for each game that brings plays, with clocks so short that a round takes a second."""

from tests.faults.amounts import PURSE, written
from tests.faults.oracles import ORACLES
from tests.support import plays

HOUSE = {"starting_purse": written(PURSE), "default_rate": "2.00", "reminder_minutes": 1440}
SHORTEST_CLOCK = 0.5
WAITS = {"betting_seconds": 0.7, "result_seconds": 0.2, "play_seconds": 0.4}
# Each fault ends with playing out what stands, which may take many rounds.
WAITS_WHERE_STAKES_STAND = WAITS | {"betting_seconds": SHORTEST_CLOCK}
COMMON_PHASES = ("betting", "settled", "waiting")  # `waiting` is betting before the first stake


def tables():
    """Each has its game's name for a slug."""
    return [_table(game) for game in plays.playable().values()]


def common_phases():
    """Each game's own phases are known only once a bot has seen them."""
    return [
        (name, phase)
        for name, game in plays.playable().items()
        for phase in COMMON_PHASES
        if not (plays.is_machine(game) and phase == "betting")  # its first stake ends its round
    ]


def _table(game):
    oracle = ORACLES.get(game.name)
    table = oracle.settings if oracle else plays.tables_of(game)[0]
    usual = WAITS_WHERE_STAKES_STAND if plays.remembers(game) else WAITS
    waits = {name: usual.get(name, SHORTEST_CLOCK) for name in plays.waits_of(game, table)}
    return table | waits | {"slug": game.name, "name": game.name.title(), "game": game.name}
