"""The fruits, their draw, and what a combination of them is worth."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from core.refusals import gettext_noop
from games.engine.chance import Chance

MOST_CELLS = 9


class Fruit(StrEnum):
    """In the order of the fair draw, on which stored rounds depend. Pages translate the names."""

    STRAWBERRY = gettext_noop("strawberry")
    WATERMELON = gettext_noop("watermelon")
    BANANA = gettext_noop("banana")
    PEACH = gettext_noop("peach")
    PEAR = gettext_noop("pear")


FRUITS = tuple(Fruit)

Combination = tuple[Fruit, ...]


class Prize(NamedTuple):
    combination: Combination
    amount: int


History = Sequence[Prize]  # the prizes granted, oldest first


def draw(cells: int, chance: Chance) -> Combination:
    return tuple(FRUITS[chance.below(len(FRUITS))] for _ in range(cells))


def count_combinations(cells: int) -> int:
    return int(len(FRUITS) ** cells)
