"""A place on a layout, as the limits see it, and the rules that say what it pays."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Generic, TypeVar

from core.refusals import Phrase, Refusal, gettext_noop, quoted
from games.engine.distribution import Distribution

# Winnings are added up in this many parts of a hundredth, in which all the games' odds are whole.
PARTS = 60

# By each way in which a round can end, what a hundredth would win, in parts.
Payoffs = tuple[tuple[Hashable, int], ...]


def payoffs(odds: Fraction | int, endings: Iterable[Hashable]) -> Payoffs:
    parts, rest = divmod(odds * PARTS, 1)
    assert not rest, f"odds of {odds} need a finer PARTS"
    return tuple((ending, int(parts)) for ending in endings)


def win(stake: int, odds: Fraction) -> int:
    """A win that is no whole hundredth is rounded down.

    >>> win(5_00, Fraction(7, 6))
    583
    """
    return stake * odds.numerator // odds.denominator


@dataclass(frozen=True)
class BettingSpot(ABC):
    name: str

    @property
    @abstractmethod
    def words(self) -> Phrase:
        """Its name in a sentence."""

    @abstractmethod
    def payoffs(self) -> Payoffs:
        """On what it can win, and how much."""

    @cached_property
    def wins(self) -> Payoffs:
        """What counts against its player's 10% of the bank."""
        return self.payoffs()

    @cached_property
    def cover(self) -> Payoffs:
        """What the bank must keep in hand for it."""
        return self.wins

    @cached_property
    def longest_odds(self) -> int:
        """Rounded up."""
        return ceil(max(parts for _ending, parts in self.wins + self.cover) / PARTS)


SpotT = TypeVar("SpotT", bound=BettingSpot)
OutcomeT = TypeVar("OutcomeT")


@dataclass(frozen=True)
class SpotRules(ABC, Generic[SpotT, OutcomeT]):
    """A rule set. Stored rounds name it, so a released one never changes: add a new name."""

    name: str
    spots: Mapping[str, SpotT] = field(repr=False)

    def spot(self, name: str) -> SpotT:
        if name not in self.spots:
            message = gettext_noop("There is no spot %(spot)s at this table.")
            raise Refusal("invalid_spot", message, spot=quoted(name))
        return self.spots[name]

    @abstractmethod
    def net(self, spot: SpotT, stake: int, outcome: OutcomeT, /) -> int:
        """A bet's gain or loss."""

    @abstractmethod
    def distribution(self, spot: SpotT) -> Distribution:
        """What a chip there can gain, by the time that it is decided."""

    def return_to_player(self, spot: SpotT) -> Fraction:
        """The exact share of a stake that comes back in the long run, before any rounding."""
        return 1 + self.distribution(spot).mean
