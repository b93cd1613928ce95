"""One or more decks, to shuffle, cut and deal from."""

from dataclasses import dataclass, field
from typing import Protocol, Self, TypeVar

from core.refusals import Refusal, gettext_noop
from games.cards.card import DECK, JOKER, Card, parse_cards
from games.cards.hand import Hand

HandT = TypeVar("HandT", bound=Hand)


class Draws(Protocol):
    """A source of chance, such as a round's `Chance`."""

    def below(self, bound: int) -> int: ...


class OutOfCards(Refusal):
    def __init__(self) -> None:
        super().__init__("invalid_message", gettext_noop("The cards run out before the end."))


@dataclass(frozen=True)
class Pack:
    """
    >>> len(Pack.of(decks=2, jokers=2))
    108
    >>> pack, hand = Pack.parse("AS 7H TD").cut(1).deal(Hand())
    >>> hand.cards, pack.dealt, len(pack)
    ((7H,), (7H,), 2)
    """

    cards: tuple[Card, ...] = field(default=(), repr=False)  # top first, and kept out of logs
    dealt: tuple[Card, ...] = field(default=(), repr=False)  # in the order dealt

    @classmethod
    def of(cls, decks: int = 1, jokers: int = 0) -> Self:
        """A pack in order, deck by deck. Each deck ends with so many jokers."""
        return cls((*DECK, *[JOKER] * jokers) * decks)

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(parse_cards(text))

    def __len__(self) -> int:
        return len(self.cards)

    def shuffled(self, chance: Draws) -> Self:
        cards = list(self.cards)
        for last in range(len(cards) - 1, 0, -1):
            other = chance.below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]
        return type(self)(tuple(cards), self.dealt)

    def cut(self, depth: int) -> Self:
        """Put so many cards from the top underneath."""
        return type(self)(self.cards[depth:] + self.cards[:depth], self.dealt)

    def deal(self, hand: HandT, *, face_up: bool = True) -> tuple[Self, HandT]:
        if not self.cards:
            raise OutOfCards
        top = self.cards[0]
        return type(self)(self.cards[1:], (*self.dealt, top)), hand.plus(top, face_up=face_up)
