"""Which card goes where: the hidden pack, and the order in which its positions are dealt."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from games.cards.card import DECK, Card
from games.cards.croupier import Croupier
from games.cards.pack import Draws, Pack
from games.holdem.schema import BOARD_CARDS, HOLE_CARDS

BOARD_BY_STREET = (0, 3, 4, 5)  # how many of its cards are out

_PLACE_IN_THE_DECK = {card: place for place, card in enumerate(DECK)}


def shuffled_deck(chance: Draws) -> Sequence[Card]:
    return Croupier(Pack.of()).shuffle_and_cut(chance).pack.cards


class DealtPositions(NamedTuple):
    """Positions in the hidden pack. Anyone can work them out from the commitment and the seeds."""

    holes: tuple[tuple[int, ...], ...]  # from the button's left
    board: tuple[int, ...]

    @classmethod
    def drawn(cls, players: int, chance: Draws) -> Self:
        # The positions are shuffled as a pack is, so a deck in order stands for them.
        order = tuple(_PLACE_IN_THE_DECK[card] for card in shuffled_deck(chance))
        in_holes = HOLE_CARDS * players
        holes = tuple(order[at:in_holes:players] for at in range(players))
        return cls(holes, order[in_holes : in_holes + BOARD_CARDS])
