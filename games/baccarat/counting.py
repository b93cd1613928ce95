"""Count every way in which six cards can leave a fresh pack, by what the tableau makes of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import perm

from games.baccarat.tableau import (
    DECKS,
    POINTS,
    Winner,
    banker_draws,
    player_draws,
    winner_between,
)
from games.cards.pack import Pack

LONGEST_COUP = 6
_PACK = Pack.of(DECKS).cards
SEQUENCES = perm(len(_PACK), LONGEST_COUP)

Left = list[int]  # how many cards of each number of points the pack still holds


@cache
def sequences_by_winner() -> Mapping[Winner, int]:
    """A coup of four or five cards counts once for each way in which the six can go on."""
    by_points = Counter(POINTS[card.rank] for card in _PACK)
    left = [by_points[points] for points in range(10)]
    totals = [[0] * 10 for _player in range(10)]
    for player, ways_for_player in _two_cards(left):
        for banker, ways_for_banker in _two_cards(left):
            _count_on(totals, player, banker, ways_for_player * ways_for_banker, left)
    won: Counter[Winner] = Counter()
    for player, row in enumerate(totals):
        for banker, ways in enumerate(row):
            won[winner_between(player, banker)] += ways
    return won


@cache
def chance_of_a_pair() -> Fraction:
    pairs = sum(perm(count, 2) for count in Counter(card.rank for card in _PACK).values())
    return Fraction(pairs, perm(len(_PACK), 2))


def _two_cards(left: Left) -> Iterator[tuple[int, int]]:
    """Each total and the ways to it, with those cards out of the pack meanwhile."""
    for first, second in combinations_with_replacement(range(10), 2):
        ways = perm(left[first], 2) if first == second else 2 * left[first] * left[second]
        left[first] -= 1
        left[second] -= 1
        yield (first + second) % 10, ways
        left[first] += 1
        left[second] += 1


def _count_on(totals: list[list[int]], player: int, banker: int, ways: int, left: Left) -> None:
    last = len(_PACK) - LONGEST_COUP + 1  # what the sixth card is drawn from
    if not player_draws(player, banker):
        draws = banker_draws(player, banker, None)
        _count_the_banker(totals[player], banker, ways * last, left, draws=draws)
        return
    for third in range(10):
        draws, so_far = banker_draws(player, banker, third), ways * left[third]
        left[third] -= 1
        _count_the_banker(totals[(player + third) % 10], banker, so_far, left, draws=draws)
        left[third] += 1


def _count_the_banker(row: list[int], banker: int, ways: int, left: Left, *, draws: bool) -> None:
    if not draws:
        row[banker] += ways * sum(left)
        return
    for third, cards in enumerate(left):
        row[(banker + third) % 10] += ways * cards
