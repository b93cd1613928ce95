"""The cards in front of one player."""

from dataclasses import dataclass, replace
from typing import Self

from games.cards.card import Card, parse_cards


@dataclass(frozen=True)
class Hand:
    """A game subclasses this to add its scoring.

    >>> hand = Hand.parse("AS").plus(Card.parse("7H"), face_up=False)
    >>> hand.shown(), hand.turned_up().shown()
    (['AS', None], ['AS', '7H'])
    """

    cards: tuple[Card, ...] = ()
    face_down: frozenset[int] = frozenset()  # positions in `cards`

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(parse_cards(text))

    @property
    def open_cards(self) -> tuple[Card, ...]:
        return tuple(card for at, card in enumerate(self.cards) if at not in self.face_down)

    def plus(self, card: Card, *, face_up: bool = True) -> Self:
        face_down = self.face_down if face_up else self.face_down | {len(self.cards)}
        return replace(self, cards=(*self.cards, card), face_down=face_down)

    def turned_up(self) -> Self:
        return replace(self, face_down=frozenset())

    def shown(self) -> list[str | None]:
        """The hand as the table sees it, for a view or an event. A card's back is `None`."""
        return [None if at in self.face_down else str(card) for at, card in enumerate(self.cards)]
