"""The chips on the cloth in one round, with the running totals that the limits need."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from rpds import HashTrieMap

from games.engine.game import Guest
from games.roulette.layout import DOUBLE_ZERO, Spot


class Bet(NamedTuple):
    order: int  # among the round's bets
    command_id: str
    spot: Spot
    stake: int


@dataclass(frozen=True)
class Totals:
    """Some bets added up: by spot, and by what they would win on each pocket."""

    staked: int = 0
    on_spot: dict[str, int] = field(default_factory=dict)
    winnings: tuple[int, ...] = (0,) * (DOUBLE_ZERO + 1)

    def plus(self, spot: Spot, stake: int) -> Totals:
        on_spot = {**self.on_spot, spot.name: self.on_spot.get(spot.name, 0) + stake}
        if not on_spot[spot.name]:
            del on_spot[spot.name]
        winnings = list(self.winnings)
        for pocket in spot.pockets:
            winnings[pocket] += stake * spot.odds
        return Totals(self.staked + stake, on_spot, tuple(winnings))


class Stack(NamedTuple):
    """One player's bets."""

    bets: tuple[Bet, ...] = ()
    totals: Totals = Totals()

    def placed_by(self, command_id: str) -> list[Bet]:
        return [bet for bet in self.bets if bet.command_id == command_id]


@dataclass(frozen=True)
class Cloth:
    stacks: HashTrieMap[Guest, Stack] = field(default_factory=HashTrieMap)
    totals: Totals = field(default_factory=Totals)
    placed: int = 0

    def stack_of(self, guest: Guest) -> Stack:
        return self.stacks.get(guest, Stack())

    def bets(self) -> Iterator[Bet]:
        """Everyone's bets, in the order accepted."""
        everyones = (bet for stack in self.stacks.values() for bet in stack.bets)
        return iter(sorted(everyones, key=lambda bet: bet.order))

    def owners(self) -> list[Guest]:
        """Whose each of `bets` is."""
        whose = {bet.order: guest for guest, stack in self.stacks.items() for bet in stack.bets}
        return [whose[order] for order in sorted(whose)]

    def with_bet(self, guest: Guest, command_id: str, spot: Spot, stake: int) -> Self:
        bets, totals = self.stack_of(guest)
        stack = Stack((*bets, Bet(self.placed, command_id, spot, stake)), totals.plus(spot, stake))
        return type(self)(
            stacks=self.stacks.insert(guest, stack),
            totals=self.totals.plus(spot, stake),
            placed=self.placed + 1,
        )

    def without(self, guest: Guest, command_id: str) -> Self:
        stack = self.stack_of(guest)
        own, everyones = stack.totals, self.totals
        for bet in stack.placed_by(command_id):
            own, everyones = own.plus(bet.spot, -bet.stake), everyones.plus(bet.spot, -bet.stake)
        left = tuple(bet for bet in stack.bets if bet.command_id != command_id)
        stacks = self.stacks.insert(guest, Stack(left, own)) if left else self.stacks.remove(guest)
        return replace(self, stacks=stacks, totals=everyones)
