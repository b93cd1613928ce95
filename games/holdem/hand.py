"""One hand at a live table: who is in it, their cards, and all that has happened."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from games.cards.card import Card
from games.engine.game import Clock, Guest
from games.engine.sealing import SealedPack
from games.holdem.betting import Betting, Decision
from games.holdem.dealing import DealtPositions
from games.holdem.ranking import Holding, holding
from games.holdem.schema import HoldemSettings
from games.holdem.shapes import HandEvent


class Participant(NamedTuple):
    seat: int
    guest: Guest
    stack: int  # before the blinds


@dataclass(frozen=True, repr=False)  # so that no log or error can print its cards
class PokerHand:
    settings: HoldemSettings
    pack: SealedPack | None = None  # none at a table that is waiting for players
    last_big_blind: int = 0  # the seat that had it in the last hand
    entrants: tuple[Participant, ...] = ()  # from the button's left
    seeded: frozenset[Guest] = frozenset()
    away: frozenset[Guest] = frozenset()  # who have left, or let their last turn run out
    timed_out: frozenset[Guest] = frozenset()
    clock: Clock | None = None
    # From the deal on.
    positions: DealtPositions | None = None
    betting: Betting | None = None
    decisions: tuple[Decision, ...] = ()
    board_out: int = 0  # how many of its cards
    account: tuple[HandEvent, ...] = ()
    # At its end, by position.
    shown: tuple[int, ...] = ()
    won: dict[int, int] = field(default_factory=dict)

    @property
    def turn(self) -> int:
        return len(self.decisions) + 1

    @property
    def speaker(self) -> Participant | None:
        if self.betting is None or self.betting.speaker is None:
            return None
        return self.entrants[self.betting.speaker]

    def position_of(self, guest: Guest) -> int | None:
        return next((at for at, each in enumerate(self.entrants) if each.guest == guest), None)

    @cached_property
    def board(self) -> list[Card]:
        return self._cards_at(self.positions.board[: self.board_out]) if self.positions else []

    def hole(self, at: int) -> list[Card]:
        assert self.positions
        return self._cards_at(self.positions.holes[at])

    def salts(self, at: int) -> list[str]:
        assert self.pack
        assert self.positions
        return [self.pack.salts[position] for position in self.positions.holes[at]]

    def holding(self, at: int) -> Holding:
        """As it stands. Where the board plays, it is the board that is marked."""
        return holding((*self.board, *self.hole(at)))

    def _cards_at(self, positions: tuple[int, ...]) -> list[Card]:
        assert self.pack
        return [Card.parse(self.pack.cards[position]) for position in positions]


def in_playing_order(
    entrants: tuple[Participant, ...], last_big_blind: int
) -> tuple[Participant, ...]:
    """From the button's left, once the big blind has moved on to the next of them."""
    from_big = sorted(entrants, key=lambda each: (each.seat <= last_big_blind, each.seat))
    return tuple(from_big if len(from_big) <= 2 else [from_big[-1], *from_big[:-1]])
