"""The cards that are left, counted by value, and the chances of the croupier's hand from them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import perm, prod
from operator import itemgetter
from typing import NamedTuple, Self

from games.blackjack.hands import BEST_TOTAL, BlackjackHand, points
from games.blackjack.rules import Rules
from games.cards.card import Card, parse_cards

# Suits never matter, and pictures are tens, so one card stands for all of its value.
VALUES = parse_cards("AS 2S 3S 4S 5S 6S 7S 8S 9S TS")
_LONGEST_DRAW = 13  # more cards than any croupier's hand takes

Picker = Callable[[list[float]], tuple[float, ...]]


class Shoe(NamedTuple):
    counts: tuple[int, ...]  # in the order of `VALUES`

    @classmethod
    def of(cls, cards: Iterable[Card]) -> Self:
        counted = Counter(map(points, cards))
        return cls(tuple(counted[points(card)] for card in VALUES))

    def chance_of(self, card: Card) -> float:
        return self.counts[points(card) - 1] / sum(self.counts)

    def without(self, card: Card) -> "Shoe":
        counts = list(self.counts)
        counts[points(card) - 1] -= 1
        return Shoe(tuple(counts))

    def draws(self) -> Iterator[tuple[Card, float, "Shoe"]]:
        """Each card that can come next, with its chance and the shoe that it leaves."""
        for card, count in zip(VALUES, self.counts, strict=True):
            if count:
                yield card, self.chance_of(card), self.without(card)


class Endings:
    """The ways in which the croupier's hand can end, given its open card.

    Every order of the same cards is equally likely. So each set of cards is listed once, with the
    number of orders in which the rules would draw it, and a shoe only has to weigh the list.
    """

    def __init__(self, rules: Rules, open_card: Card) -> None:
        examples: dict[tuple[int, bool], BlackjackHand] = {}
        self._ways: dict[BlackjackHand, list[tuple[int, int, Picker]]] = defaultdict(list)
        for drawn, orders in _final_draws(rules, open_card).items():
            hand = BlackjackHand((open_card, *drawn))
            alike = examples.setdefault((min(hand.total, BEST_TOTAL + 1), hand.is_natural), hand)
            self._ways[alike].append((orders, len(drawn), _factors_of(drawn)))

    def chances(self, shoe: Shoe) -> dict[BlackjackHand, float]:
        """The chance of each ending. One hand stands for all that settle alike."""
        factors = [ways for count in shoe.counts for ways in _ways_to_draw(count)]
        per_draw = [1 / ways if ways else 0 for ways in _ways_to_draw(sum(shoe.counts))]
        return {
            ending: sum(
                orders * prod(pick(factors)) * per_draw[size] for orders, size, pick in ways
            )
            for ending, ways in self._ways.items()
        }


def _final_draws(rules: Rules, open_card: Card) -> Counter[tuple[Card, ...]]:
    drawing: Counter[tuple[Card, ...]] = Counter({(): 1})
    final: Counter[tuple[Card, ...]] = Counter()
    while drawing:
        shorter, drawing = drawing, Counter()
        for drawn, orders in shorter.items():
            for card in VALUES:
                longer = tuple(sorted((*drawn, card)))
                goes_on = rules.croupier_draws(BlackjackHand((open_card, *longer)))
                (drawing if goes_on else final)[longer] += orders
    return final


def _factors_of(drawn: tuple[Card, ...]) -> Picker:
    """Picks, for each value, the ways to draw as many of it. The first pick is always 1."""
    places = ((points(card) - 1) * _LONGEST_DRAW + times for card, times in Counter(drawn).items())
    return itemgetter(0, *places)


@cache
def _ways_to_draw(count: int) -> list[float]:
    """In how many orders 0, 1, 2… of so many cards can be drawn."""
    return [float(perm(count, drawn)) for drawn in range(_LONGEST_DRAW)]
