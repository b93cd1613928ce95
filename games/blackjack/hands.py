"""What a hand counts, and what a seat has on the table."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from games.cards.card import Card, Rank
from games.cards.hand import Hand

BEST_TOTAL = 21
_POINTS = {rank: min(order, 10) for order, rank in enumerate(Rank, 1)}


def points(card: Card) -> int:
    """What a card counts at least: an ace is 1 here."""
    return _POINTS[card.rank]


class Score(NamedTuple):
    total: int
    soft: bool  # an ace is counting 11


def score(cards: tuple[Card, ...]) -> Score:
    """
    >>> score(Hand.parse("AS 6H").cards), score(Hand.parse("AS 6H KD").cards)
    (Score(total=17, soft=True), Score(total=17, soft=False))
    """
    counts = [points(card) for card in cards]
    least = sum(counts)
    soft = 1 in counts and least + 10 <= BEST_TOTAL
    return Score(least + 10 * soft, soft)


@dataclass(frozen=True)
class BlackjackHand(Hand):
    @cached_property
    def total(self) -> int:
        return score(self.cards).total

    @property
    def is_bust(self) -> bool:
        return self.total > BEST_TOTAL

    @property
    def is_natural(self) -> bool:
        return len(self.cards) == 2 and self.total == BEST_TOTAL


@dataclass(frozen=True)
class PlayerHand(BlackjackHand):
    stake: int = 0
    from_split: bool = False
    stood: bool = False
    doubled: bool = False
    surrendered: bool = False

    @property
    def is_natural(self) -> bool:
        return not self.from_split and super().is_natural

    @property
    def is_pair(self) -> bool:
        return len(self.cards) == 2 and points(self.cards[0]) == points(self.cards[1])

    @property
    def is_owed_a_card(self) -> bool:
        """After a split or a double, the next card comes unasked."""
        return len(self.cards) < (3 if self.doubled else 2)

    def double(self) -> Self:
        return replace(self, stake=self.stake * 2, doubled=True)

    def split(self) -> tuple[Self, ...]:
        return tuple(replace(self, cards=(card,), from_split=True) for card in self.cards)


@dataclass(frozen=True)
class Box:
    """A seat that has bet."""

    seat: int
    hands: tuple[PlayerHand, ...]
    insurance: int | None = None  # None until the seat has answered, and 0 if it declined

    @property
    def staked(self) -> int:
        return sum(hand.stake for hand in self.hands) + (self.insurance or 0)

    def with_hands(self, position: int, *hands: PlayerHand) -> Self:
        """Put these in place of the hand at `position`."""
        return replace(self, hands=(*self.hands[:position], *hands, *self.hands[position + 1 :]))
