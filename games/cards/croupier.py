"""Whoever holds the pack. A game's own croupier adds its rules to this one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from games.cards.pack import Draws, HandT, Pack


@dataclass(frozen=True)
class Croupier:
    """
    >>> from games.cards.hand import Hand
    >>> croupier, hands = Croupier(Pack.parse("AS 2S 3S 4S")).deal_around([Hand(), Hand()], 2)
    >>> [hand.cards for hand in hands]
    [(AS, 3S), (2S, 4S)]
    """

    pack: Pack

    def shuffle_and_cut(self, chance: Draws) -> Self:
        """Make the pack ready by the fair-draw method. The cut moves some cards, but not all."""
        shuffled = self.pack.shuffled(chance)
        return replace(self, pack=shuffled.cut(1 + chance.below(len(shuffled) - 1)))

    def deal(self, hand: HandT, *, face_up: bool = True) -> tuple[Self, HandT]:
        pack, hand = self.pack.deal(hand, face_up=face_up)
        return replace(self, pack=pack), hand

    def deal_around(
        self, hands: Sequence[HandT], each: int = 1, *, face_up: bool = True
    ) -> tuple[Self, list[HandT]]:
        """Give each hand so many cards, one at a time and in turn."""
        croupier, dealt = self, list(hands)
        for at in [*range(len(dealt))] * each:
            croupier, dealt[at] = croupier.deal(dealt[at], face_up=face_up)
        return croupier, dealt
