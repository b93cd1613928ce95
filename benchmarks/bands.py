"""How often the report's band holds what the house wins, over nights dealt by the games' own rules.

python -m benchmarks.bands [NIGHTS]

Players crowd onto the same few spots, so the bets of a round are far from independent.
"""

import random
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from math import sqrt

from core.money import format_amount
from games.baccarat.tableau import deal, fresh_pack
from games.blackjack.rules import CLASSIC
from games.blackjack.sampling import played
from games.catalog import GAMES
from games.craps.dice import throw
from games.engine.chance import SECRET_BYTES, Chance
from games.engine.game import Json
from games.engine.odds import Z_95, no_progress
from games.slots.example import example_settings
from games.slots.prizes import draw
from games.slots.schema import as_written

ROUNDS = 40  # a lesson's worth, at a table
PLAYS = 400  # the same, with a few pupils at one machine
BETS = 12
SEATS = 5

Rounds = Iterator[tuple[Json, int]]  # each one's record, and what its players gained


def _bets(dice: random.Random, spots: list[str], count: int = BETS) -> list[Json]:
    stakes = (format_amount(dice.choice([1_00, 2_00, 5_00])) for _ in range(count))
    return [{"spot": dice.choice(spots), "stake": stake} for stake in stakes]


def roulette(dice: random.Random, chance: Chance) -> Rounds:
    spots = ["red"] * 8 + ["black", "dozen-1", "dozen-1", "odd", "17-20", "17"]
    while True:
        record = {"rules": "european", "bets": _bets(dice, spots), "pocket": str(chance.below(37))}
        yield record, sum(GAMES["roulette"].replay(record))


def baccarat(dice: random.Random, chance: Chance) -> Rounds:
    spots = ["banker"] * 6 + ["player", "player", "tie", "player-pair"]
    while True:
        cards = list(map(str, deal(fresh_pack(chance)).cards))
        record = {"rules": "punto-banco", "bets": _bets(dice, spots), "cards": cards}
        yield record, sum(GAMES["baccarat"].replay(record))


def craps(dice: random.Random, chance: Chance) -> Rounds:
    game, point, standing = GAMES["craps"], None, list[Json]()
    while True:
        line = ["come", "come", "pass-odds"] if point else ["pass"] * 5 + ["dont-pass"]
        added = _bets(dice, [*line, "field", "place-6", "hard-8"], BETS - len(standing))
        bets = standing + added
        record = {"rules": "standard", "point": point, "bets": bets, "dice": list(throw(chance))}
        yield record, sum(game.replay(record))
        left = game.aftermath(record)
        point, spots = left["next_point"], left["standing"]
        standing = [bet | {"spot": spot} for bet, spot in zip(bets, spots, strict=True) if spot]


def blackjack(dice: random.Random, chance: Chance) -> Rounds:
    for gains in played(CLASSIC, sys.maxsize, SEATS, no_progress):
        yield {"rules": "classic", "stakes": ["0.10"] * SEATS}, sum(gains)


def slots(dice: random.Random, chance: Chance) -> Rounds:
    """In the conservative mode, which withholds prizes."""
    settings = example_settings("conservative")
    machine = settings.build(takings=10**9, credit=10**9)
    design = settings.written()
    while True:
        found = design | {"history": as_written(machine.history[-1:])}
        yield {"machine": found}, machine.play(draw(machine.cells, chance)).paid - settings.price


TABLES: dict[str, Callable[[random.Random, Chance], Rounds]] = {
    each.__name__: each for each in (roulette, baccarat, craps, blackjack, slots)
}


def coverage(game: str, nights: int, rounds: int) -> float:
    """The share of the nights that end within their band. Each goes on where the last left off."""
    dealt = TABLES[game](random.Random(1), Chance(bytes(SECRET_BYTES), "bands", []))
    within = 0
    for _night in range(nights):
        luck = variance = 0.0
        for record, gained in islice(dealt, rounds):
            forecast = GAMES[game].forecast(record)
            assert forecast
            luck, variance = luck + gained - forecast.net, variance + forecast.variance
        within += abs(luck) <= Z_95 * sqrt(variance)
    return within / nights


if __name__ == "__main__":
    nights = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    for name in TABLES:
        rounds = PLAYS if name == "slots" else ROUNDS
        share = coverage(name, nights, rounds)
        sys.stdout.write(f"{name}: {share:.1%} of {nights} nights of {rounds} rounds\n")
