"""What a poker hand is worth, and what it is called. treys does the ranking."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import treys

from games.cards.card import DECK, Card, Rank

RANKS = tuple(map(Rank, "23456789TJQKA"))  # lowest first
CARDS_IN_A_HAND = 5

_EVALUATOR = treys.Evaluator()
_CODES = {card: treys.Card.new(f"{card.rank}{str(card.suit).lower()}") for card in DECK}


class Category(StrEnum):
    """Best first, as treys numbers them."""

    ROYAL_FLUSH = "royal-flush"
    STRAIGHT_FLUSH = "straight-flush"
    FOUR_OF_A_KIND = "four-of-a-kind"
    FULL_HOUSE = "full-house"
    FLUSH = "flush"
    STRAIGHT = "straight"
    THREE_OF_A_KIND = "three-of-a-kind"
    TWO_PAIR = "two-pair"
    PAIR = "pair"
    HIGH_CARD = "high-card"


_CATEGORIES = tuple(Category)


class Holding(NamedTuple):
    category: Category
    cards: tuple[Card, ...]  # the best five, in the order that they count

    @property
    def ranks(self) -> list[Rank]:
        """Each once. The first names the hand, with the second for two pair and a full house."""
        return list(dict.fromkeys(card.rank for card in self.cards))


def strength(cards: Sequence[Card]) -> int:
    """Of the best five of five to seven. The higher wins."""
    return -int(_EVALUATOR.evaluate([_CODES[card] for card in cards], []))


@lru_cache(maxsize=4096)  # each player is told theirs after every action
def holding(cards: tuple[Card, ...]) -> Holding:
    """The best that the cards make. Among equals, the earlier cards are taken.

    >>> from games.cards.card import parse_cards
    >>> best = holding(parse_cards("AS 2H 3C 4D 5H 9S JD"))
    >>> best.category.value, best.cards
    ('straight', (5H, 4D, 3C, 2H, AS))
    >>> holding(parse_cards("9S 9H")).category.value
    'pair'
    """
    if len(cards) < CARDS_IN_A_HAND:  # before the flop
        is_pair = len({card.rank for card in cards}) < len(cards)
        return Holding(Category.PAIR if is_pair else Category.HIGH_CARD, _as_they_count(cards))
    five = _as_they_count(max(combinations(cards, CARDS_IN_A_HAND), key=strength))
    category = _CATEGORIES[_EVALUATOR.get_rank_class(-strength(five))]
    is_straight = category in {Category.STRAIGHT, Category.STRAIGHT_FLUSH}
    if is_straight and (five[0].rank, five[1].rank) == (Rank.ACE, Rank.FIVE):
        five = (*five[1:], five[0])
    return Holding(category, five)


def _as_they_count(cards: Sequence[Card]) -> tuple[Card, ...]:
    alike = Counter(card.rank for card in cards)
    return tuple(sorted(cards, key=lambda card: (-alike[card.rank], -RANKS.index(card.rank))))
