"""A playing card, and how it is written."""

from enum import StrEnum
from typing import NamedTuple

from core.refusals import Refusal, gettext_noop, quoted


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


class Rank(StrEnum):
    """What a rank is worth is each game's own affair."""

    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "T"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    JOKER = "JK"


class Card(NamedTuple):
    """
    >>> card = Card.parse("TD")
    >>> card.rank.name, card.suit.name, str(card)
    ('TEN', 'DIAMONDS', 'TD')
    """

    rank: Rank
    suit: Suit | None = None  # a joker has none

    @staticmethod
    def parse(text: object) -> "Card":
        if isinstance(text, str) and text in _BY_TEXT:
            return _BY_TEXT[text]
        message = gettext_noop("%(text)s is not a card. Write cards like AS, TD or 7H.")
        raise Refusal("invalid_message", message, text=quoted(text))

    def __repr__(self) -> str:
        return f"{self.rank}{self.suit or ''}"


def parse_cards(text: str) -> tuple[Card, ...]:
    """
    >>> parse_cards("AS 7H JK")
    (AS, 7H, JK)
    """
    return tuple(map(Card.parse, text.split()))


JOKER = Card(Rank.JOKER)
# The order is part of the fair-draw method: stored rounds are shuffled from it.
DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank if rank is not Rank.JOKER)
_BY_TEXT = {str(card): card for card in (*DECK, JOKER)}
