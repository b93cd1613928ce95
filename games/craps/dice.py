"""Two dice, and the point."""

from typing import NamedTuple

from games.engine.chance import Chance

NUMBERS = (4, 5, 6, 8, 9, 10)  # those that can be the point
SEVEN = 7
FACES = range(1, 7)

Dice = tuple[int, int]
ALL_DICE = [(first, second) for first in FACES for second in FACES]


def throw(chance: Chance) -> Dice:
    return 1 + chance.below(6), 1 + chance.below(6)


class Roll(NamedTuple):
    """
    >>> [Roll(point, (4, 2)).next_point for point in (None, 6, 8)]
    [6, None, 8]
    """

    point: int | None  # as the dice left the hand
    dice: Dice

    @property
    def total(self) -> int:
        return sum(self.dice)

    @property
    def is_hard(self) -> bool:
        return self.dice[0] == self.dice[1]

    @property
    def is_seven_out(self) -> bool:
        return self.point is not None and self.total == SEVEN

    @property
    def next_point(self) -> int | None:
        if self.point is None:
            return self.total if self.total in NUMBERS else None
        return None if self.total in {self.point, SEVEN} else self.point
