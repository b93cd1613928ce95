"""How a coup is dealt. Nobody chooses anything: the tableau says when a hand draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from games.cards.card import Card, Rank
from games.cards.croupier import Croupier
from games.cards.hand import Hand
from games.cards.pack import Draws, Pack

Side = Literal["player", "banker"]
Winner = Literal["player", "banker", "tie"]

DECKS = 8
NATURAL = 8  # or more, in two cards: both hands stand
HIGHEST_TO_DRAW = 5
POINTS = dict.fromkeys(Rank, 0) | dict(zip(Rank, range(1, 10), strict=False))  # ace to nine

# By the banker's total: on which points of the player's third card the banker draws.
BANKER_DRAWS_AGAINST = {
    **dict.fromkeys((0, 1, 2), frozenset(range(10))),
    3: frozenset(range(10)) - {8},
    4: frozenset(range(2, 8)),
    5: frozenset(range(4, 8)),
    6: frozenset({6, 7}),
    7: frozenset[int](),
}


def total_of(cards: Sequence[Card]) -> int:
    """
    >>> total_of(Hand.parse("AS 9H 7D").cards), total_of(Hand.parse("KS TH").cards)
    (7, 0)
    """
    return sum(POINTS[card.rank] for card in cards) % 10


def player_draws(player: int, banker: int) -> bool:
    """By the totals of each hand's first two cards."""
    return player <= HIGHEST_TO_DRAW and banker < NATURAL


def banker_draws(player: int, banker: int, players_third: int | None) -> bool:
    if max(player, banker) >= NATURAL:
        return False
    if players_third is None:
        return banker <= HIGHEST_TO_DRAW
    return players_third in BANKER_DRAWS_AGAINST[banker]


def winner_between(player: int, banker: int) -> Winner:
    return "tie" if player == banker else "player" if player > banker else "banker"


class CoupEnding(NamedTuple):
    """All of a coup that a bet can depend on."""

    winner: Winner
    player_pair: bool
    banker_pair: bool


@dataclass(frozen=True)
class DealtCoup:
    """
    >>> coup = deal(Pack.parse("2S AH 2D 2S 8H 9C"))
    >>> coup.player, coup.banker, coup.ending
    ((2S, 2D, 8H), (AH, 2S), CoupEnding(winner='banker', player_pair=True, banker_pair=False))
    """

    cards: tuple[Card, ...]  # in the order dealt
    player: tuple[Card, ...]
    banker: tuple[Card, ...]

    @cached_property
    def ending(self) -> CoupEnding:
        winner = winner_between(total_of(self.player), total_of(self.banker))
        return CoupEnding(winner, _is_a_pair(self.player), _is_a_pair(self.banker))


def fresh_pack(chance: Draws) -> Pack:
    return Croupier(Pack.of(DECKS)).shuffle_and_cut(chance).pack


def deal(pack: Pack) -> DealtCoup:
    croupier, (player, banker) = Croupier(pack).deal_around([Hand(), Hand()], each=2)
    totals, players_third = (total_of(player.cards), total_of(banker.cards)), None
    if player_draws(*totals):
        croupier, player = croupier.deal(player)
        players_third = POINTS[player.cards[-1].rank]
    if banker_draws(*totals, players_third):
        croupier, banker = croupier.deal(banker)
    return DealtCoup(croupier.pack.dealt, player.cards, banker.cards)


def _is_a_pair(cards: Sequence[Card]) -> bool:
    return cards[0].rank is cards[1].rank
