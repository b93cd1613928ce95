"""The axis of amounts that every chart stands on."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

MOST_STEPS = 5  # between the grid's lines


class GridLine(NamedTuple):
    amount: int
    y: str

    @property
    def euros(self) -> int:
        return self.amount // 100


class AxisLabel(NamedTuple):
    text: str
    x: str


class Scale:
    """Whole steps that take in both amounts. Places are text, so that no language localises them.

    >>> [line.euros for line in Scale(-3_50, 14_00).grid]
    [-5, 0, 5, 10, 15]
    """

    def __init__(self, lowest: int, highest: int) -> None:
        self._step = next(step for step in _round_steps() if highest - lowest <= step * MOST_STEPS)
        self._bottom = lowest // self._step * self._step
        self._top = max(-(-highest // self._step) * self._step, self._bottom + self._step)

    @property
    def grid(self) -> list[GridLine]:
        amounts = range(self._bottom, self._top + 1, self._step)
        return [GridLine(amount, self.y(amount)) for amount in amounts]

    def depth(self, amount: int) -> float:
        """From 0 at the top of the plot to 1 at its bottom."""
        return (self._top - amount) / (self._top - self._bottom)

    def y(self, amount: int) -> str:
        return f"{self.depth(amount):.2%}"

    def height(self, amount: int) -> str:
        return self.y(self._top - amount)


def _round_steps() -> Iterator[int]:
    """1.00, 2.00, 5.00, 10.00 and so on."""
    return (digit * 10**power for power in count(2) for digit in (1, 2, 5))
