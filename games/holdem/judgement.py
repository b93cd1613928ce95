"""A bot's rough feeling for its cards. It is no equity, and no page shows it."""

from collections import Counter
from collections.abc import Sequence

from games.cards.card import Card
from games.holdem.ranking import RANKS, Category, holding
from games.holdem.schema import BOARD_CARDS


def promise_of(hole: Sequence[Card], board: Sequence[Card]) -> float:
    """From 0, for nothing at all, to 1.

    >>> from games.cards.card import parse_cards
    >>> [round(promise_of(parse_cards(hole), []), 2) for hole in ("AS AH", "AS KS", "7S 2H")]
    [1.0, 0.78, 0.17]
    """
    if not board:
        return _before_the_flop(*hole)
    return max(_made(hole, board), _drawing(hole, board))


def _before_the_flop(first: Card, second: Card) -> float:
    low, high = sorted((_height(first), _height(second)))
    if low == high:
        return 0.5 + high / 2
    is_connected = abs(RANKS.index(first.rank) - RANKS.index(second.rank)) == 1
    return 0.4 * high + 0.25 * low + 0.1 * (first.suit == second.suit) + 0.05 * is_connected


def _made(hole: Sequence[Card], board: Sequence[Card]) -> float:
    """A pair or a set counts only if the player's own cards are part of it."""
    best = holding((*board, *hole))
    alike = Counter(card.rank for card in (*board, *hole))
    paired = [card for card in hole if alike[card.rank] > 1]
    if best.category not in {
        Category.HIGH_CARD, Category.PAIR, Category.TWO_PAIR, Category.THREE_OF_A_KIND,
    }:  # fmt: skip
        return 0.95 if set(hole) & set(best.cards) else 0.5
    if not paired:
        return 0.25 * max(map(_height, hole))
    if best.category is Category.THREE_OF_A_KIND or len({card.rank for card in paired}) > 1:
        return 0.87
    return 0.7 if _height(paired[0]) >= max(map(_height, board)) else 0.5


def _drawing(hole: Sequence[Card], board: Sequence[Card]) -> float:
    suits = Counter(card.suit for card in (*board, *hole))
    has_four = any(suits[card.suit] == 4 for card in hole)
    return 0.55 if has_four and len(board) < BOARD_CARDS else 0


def _height(card: Card) -> float:
    return RANKS.index(card.rank) / (len(RANKS) - 1)
