"""The slot machine, written by contract.

A broken precondition is a bug in the caller, and a broken postcondition or invariant a bug here.
Each raises `icontract.ViolationError`. Outside input is checked before it gets this far.
"""

# ruff: noqa: N803 (icontract names the values from before a call `OLD`)

from collections.abc import Sequence
from typing import NamedTuple

from games.slots.contracts import ensure, invariant, require, snapshot
from games.slots.modes import Mode
from games.slots.prizes import FRUITS, MOST_CELLS, Combination, History, Prize

SHORT_TAKINGS = "takings"  # the one reason to withhold a prize that is not a mode's name


class Outcome(NamedTuple):
    """What came of a play."""

    fruits: Combination
    prize: Prize | None = None  # what the fruits are worth, granted or not
    withheld: str | None = None  # why it was not granted

    @property
    def granted(self) -> Prize | None:
        return None if self.withheld else self.prize

    @property
    def paid(self) -> int:
        return self.granted.amount if self.granted else 0


def objection(prize: Prize, mode: Mode, history: History, takings: int, price: int) -> str | None:
    if prize.amount > takings + price:  # the price joins the takings first
        return SHORT_TAKINGS
    return None if mode.accepts(prize, history) else mode.name


def _fills(cells: int, fruits: Combination) -> bool:
    return len(fruits) == cells and all(fruit in FRUITS for fruit in fruits)


def _fits(cells: int, prize: Prize) -> bool:
    return _fills(cells, prize.combination) and prize.amount > 0


@invariant(lambda self: self._credit >= 0, "the credit is never negative")
@invariant(lambda self: self._takings >= 0, "the takings are never negative")
@invariant(lambda self: isinstance(self._mode, Mode), "there is always exactly one mode")
@invariant(
    lambda self: all(len(combination) == self._cells for combination in self._prizes),
    "every prize has a fruit for each cell",
)
class Machine:
    """A machine with one player's credit in it. Amounts are whole hundredths.

    >>> from games.slots.modes import Fair
    >>> from games.slots.prizes import Fruit
    >>> machine = Machine(cells=2, price=25, takings=10_00, mode=Fair())
    >>> machine.add_prize(Prize((Fruit.PEAR, Fruit.PEAR), 5_00))
    >>> machine.insert(1_00)
    >>> machine.play((Fruit.PEAR, Fruit.PEAR)).paid
    500
    >>> machine.collect(), machine.takings
    (575, 525)
    """

    @require(lambda cells: 1 <= cells <= MOST_CELLS, "a machine has 1 to 9 cells")
    @require(lambda price: price > 0, "a play has a price")
    @require(lambda takings: takings >= 0, "the takings start at zero or more")
    @require(lambda cells, prizes: all(_fits(cells, p) for p in prizes), "the prizes fit the cells")
    @require(lambda prizes: len(dict(prizes)) == len(prizes), "no combination is there twice")
    def __init__(
        self,
        *,
        cells: int,
        price: int,
        takings: int,
        mode: Mode,
        prizes: Sequence[Prize] = (),
        history: History = (),
    ) -> None:
        self._cells = cells
        self._price = price
        self._takings = takings
        self._mode = mode
        self._prizes = {prize.combination: prize for prize in prizes}
        self._history = tuple(history)
        self._credit = 0

    @property
    def cells(self) -> int:
        return self._cells

    @property
    def price(self) -> int:
        return self._price

    @property
    def takings(self) -> int:
        """The machine's own money, from which it pays."""
        return self._takings

    @property
    def credit(self) -> int:
        """The player's money in the machine."""
        return self._credit

    @property
    def mode(self) -> Mode:
        return self._mode

    @property
    def prizes(self) -> tuple[Prize, ...]:
        return tuple(self._prizes.values())

    @property
    def history(self) -> tuple[Prize, ...]:
        """The prizes granted, oldest first."""
        return self._history

    @property
    def can_play(self) -> bool:
        return self._credit >= self._price

    def prize_for(self, combination: Combination) -> Prize | None:
        return self._prizes.get(combination)

    def objection_to(self, prize: Prize) -> str | None:
        """Why the next play would withhold this prize, or None if it would be granted."""
        return objection(prize, self._mode, self._history, self._takings, self._price)

    @require(lambda mode: isinstance(mode, Mode), "a mode gives way only to another")
    def change_mode(self, mode: Mode) -> None:
        self._mode = mode

    @require(lambda self, prize: _fits(self.cells, prize), "the prize fits the cells and pays")
    @require(lambda self, prize: not self.prize_for(prize.combination), "the combination is new")
    @ensure(lambda self, prize: self.prize_for(prize.combination) == prize, "the prize is there")
    def add_prize(self, prize: Prize) -> None:
        self._prizes[prize.combination] = prize

    @require(lambda self, combination: self.prize_for(combination), "the combination has a prize")
    @ensure(lambda self, combination: not self.prize_for(combination), "the prize is gone")
    def remove_prize(self, combination: Combination) -> None:
        del self._prizes[combination]

    @require(lambda amount: amount > 0, "something is inserted")
    @snapshot(lambda self: self.credit, "credit")
    @ensure(lambda self, amount, OLD: self.credit == OLD.credit + amount, "all of it is credited")
    def insert(self, amount: int) -> None:
        self._credit += amount

    @snapshot(lambda self: self.credit, "credit")
    @ensure(lambda result, OLD: result == OLD.credit, "all the credit is handed over")
    @ensure(lambda self: self.credit == 0, "no credit is left")
    def collect(self) -> int:
        collected, self._credit = self._credit, 0
        return collected

    @require(lambda self: self.can_play, "the credit covers the price")
    @require(lambda self, fruits: _fills(self.cells, fruits), "each cell shows one fruit")
    @snapshot(lambda self: self.credit, "credit")
    @snapshot(lambda self: self.takings, "takings")
    @snapshot(lambda self: self.history, "history")
    @ensure(
        lambda self, result, OLD: self.credit == OLD.credit - self.price + result.paid,
        "the credit loses the price and gains what was paid",
    )
    @ensure(
        lambda self, result, OLD: self.takings == OLD.takings + self.price - result.paid,
        "the takings gain the price and lose what was paid",
    )
    @ensure(
        lambda self, result, OLD: (
            self.history == OLD.history + ((result.granted,) if result.granted else ())
        ),
        "the history gains the prize granted, and nothing else",
    )
    @ensure(
        lambda self, result, OLD: (
            not result.granted or self.mode.accepts(result.granted, OLD.history)
        ),
        "a prize is granted only if the mode accepts it",
    )
    def play(self, fruits: Combination) -> Outcome:
        """Pay for a play that shows these fruits: from `prizes.draw`, or from a record."""
        prize = self.prize_for(fruits)
        outcome = Outcome(fruits, prize, self.objection_to(prize) if prize else None)
        self._credit += outcome.paid - self._price
        self._takings += self._price - outcome.paid
        if outcome.granted:
            self._history += (outcome.granted,)
        return outcome
