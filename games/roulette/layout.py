"""The wheels, and the spots on the cloth."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from core.refusals import Phrase, gettext_noop
from games.spots.spot import BettingSpot, Payoffs, payoffs

DOUBLE_ZERO = 37  # the number that a draw gives for the pocket 00
NUMBERS = range(1, 37)
RED = frozenset({1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36})

# Clockwise, as on real wheels.
SINGLE_ZERO_WHEEL = (
    0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10,
    5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7, 28, 12, 35, 3, 26,
)  # fmt: skip
DOUBLE_ZERO_WHEEL = (
    0, 28, 9, 26, 30, 11, 7, 20, 32, 17, 5, 22, 34, 15, 3, 24, 36, 13, 1,
    DOUBLE_ZERO, 27, 10, 25, 29, 12, 8, 19, 31, 18, 6, 21, 33, 16, 4, 23, 35, 14, 2,
)  # fmt: skip


class Kind(StrEnum):
    SINGLE = "single"
    SPLIT = "split"
    STREET = "street"
    CORNER = "corner"
    FIRST_FOUR = "first_four"
    TOP_LINE = "top_line"
    SIX_LINE = "six_line"
    DOZEN = "dozen"
    COLUMN = "column"
    COLOUR = "colour"
    PARITY = "parity"
    HALF = "half"


# The other spots' names are words already, or their numbers.
_SPOT_WORDS = {
    "low": gettext_noop("1 to 18"),
    "high": gettext_noop("19 to 36"),
    "dozen-1": gettext_noop("the 1st dozen"),
    "dozen-2": gettext_noop("the 2nd dozen"),
    "dozen-3": gettext_noop("the 3rd dozen"),
    "column-1": gettext_noop("the 1st column"),
    "column-2": gettext_noop("the 2nd column"),
    "column-3": gettext_noop("the 3rd column"),
}


@dataclass(frozen=True)
class Spot(BettingSpot):
    kind: Kind
    pockets: frozenset[int]
    odds: int

    @property
    def words(self) -> Phrase:
        return Phrase(_SPOT_WORDS.get(self.name, self.name))

    def payoffs(self) -> Payoffs:
        return payoffs(self.odds, self.pockets)


def pocket_name(pocket: int) -> str:
    return "00" if pocket == DOUBLE_ZERO else str(pocket)


def colour_of(pocket: int) -> str:
    return "red" if pocket in RED else "black" if pocket in NUMBERS else "green"


def _spot(name: str, kind: Kind, pockets: Iterable[int]) -> Spot:
    covered = frozenset(pockets)
    return Spot(name, kind, covered, odds=36 // len(covered) - 1)


def _inside(kind: Kind, *pockets: int) -> Spot:
    return _spot("-".join(map(pocket_name, pockets)), kind, pockets)


def _inside_spots() -> Iterator[Spot]:
    for n in NUMBERS:
        starts_row, ends_row, in_last_row = n % 3 == 1, n % 3 == 0, n > 33
        yield _inside(Kind.SINGLE, n)
        if not ends_row:
            yield _inside(Kind.SPLIT, n, n + 1)
        if not in_last_row:
            yield _inside(Kind.SPLIT, n, n + 3)
        if not ends_row and not in_last_row:
            yield _inside(Kind.CORNER, n, n + 1, n + 3, n + 4)
        if starts_row:
            yield _inside(Kind.STREET, *range(n, n + 3))
        if starts_row and not in_last_row:
            yield _inside(Kind.SIX_LINE, *range(n, n + 6))


def _outside_spots() -> Iterator[Spot]:
    for third in range(3):
        yield _spot(f"dozen-{third + 1}", Kind.DOZEN, NUMBERS[12 * third : 12 * third + 12])
        yield _spot(f"column-{third + 1}", Kind.COLUMN, NUMBERS[third::3])
    yield _spot("red", Kind.COLOUR, RED)
    yield _spot("black", Kind.COLOUR, set(NUMBERS) - RED)
    yield _spot("odd", Kind.PARITY, NUMBERS[0::2])
    yield _spot("even", Kind.PARITY, NUMBERS[1::2])
    yield _spot("low", Kind.HALF, NUMBERS[:18])
    yield _spot("high", Kind.HALF, NUMBERS[18:])


# Released rule sets are made of these three, so a new spot goes in a tuple of its own.
SPOTS_WITHOUT_ZERO = (*_inside_spots(), *_outside_spots())
SINGLE_ZERO_SPOTS = (
    _inside(Kind.SINGLE, 0),
    *(_inside(Kind.SPLIT, 0, number) for number in (1, 2, 3)),
    _inside(Kind.STREET, 0, 1, 2),
    _inside(Kind.STREET, 0, 2, 3),
    _inside(Kind.FIRST_FOUR, 0, 1, 2, 3),
)
DOUBLE_ZERO_SPOTS = (
    *(_inside(Kind.SINGLE, zero) for zero in (0, DOUBLE_ZERO)),
    *(_inside(Kind.SPLIT, 0, pocket) for pocket in (DOUBLE_ZERO, 1, 2)),
    *(_inside(Kind.SPLIT, DOUBLE_ZERO, number) for number in (2, 3)),
    _inside(Kind.STREET, 0, 1, 2),
    _inside(Kind.STREET, 0, DOUBLE_ZERO, 2),
    _inside(Kind.STREET, DOUBLE_ZERO, 2, 3),
    _inside(Kind.TOP_LINE, 0, DOUBLE_ZERO, 1, 2, 3),
)

# Each call's spots, with the chips that go on each.
CALL_BETS = {
    "voisins": {
        "0-2-3": 2, "4-7": 1, "12-15": 1, "18-21": 1, "19-22": 1, "25-26-28-29": 2, "32-35": 1,
    },
    "tiers": {"5-8": 1, "10-11": 1, "13-16": 1, "23-24": 1, "27-30": 1, "33-36": 1},
    "orphelins": {"1": 1, "6-9": 1, "14-17": 1, "17-20": 1, "31-34": 1},
    "zero": {"0-3": 1, "12-15": 1, "26": 1, "32-35": 1},
}  # fmt: skip
