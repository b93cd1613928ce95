"""The chips on the cloth in one round, with the running totals that the limits need."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple, Self

from rpds import HashTrieMap

from core.frozen import changed
from games.engine.commands import STAKE_STEP
from games.engine.game import Guest
from games.spots.spot import PARTS, Payoffs


class SpotBet(NamedTuple):
    order: int  # among the bets on the cloth
    command_id: str
    spot: Any  # the game's own kind of `BettingSpot`
    stake: int


class Exposure(NamedTuple):
    """What some bets would win, for each way in which the round can end."""

    parts: Mapping[Hashable, int] = {}
    most: int = 0  # in hundredths

    def plus(self, stakes: Iterable[tuple[Payoffs, int]]) -> Exposure:
        parts = dict(self.parts)
        for payoffs, stake in stakes:
            for ending, each in payoffs:
                parts[ending] = parts.get(ending, 0) + stake * each
        return Exposure(parts, max(parts.values(), default=0) // PARTS)

    def largest_stake(self, payoffs: Payoffs, limit: int) -> int:
        """The most that can be added while no ending wins more than the limit."""
        if self.most > limit:  # the capital has fallen since the earlier bets
            return 0
        room, parts = (limit + 1) * PARTS - 1, self.parts
        largest = min((room - parts.get(ending, 0)) // each for ending, each in payoffs)
        return largest - largest % STAKE_STEP


class StackSums(NamedTuple):
    on_spot: Mapping[str, int] = {}
    staked: int = 0
    ceiling: int = 0  # no less than its bets would win, even if all could at once

    def plus(self, stakes: Iterable[tuple[Any, int]]) -> StackSums:
        earlier, staked, ceiling = self
        on_spot = dict(earlier)
        for spot, stake in stakes:
            on_spot[spot.name] = on_spot.get(spot.name, 0) + stake
            staked += stake
            ceiling += stake * spot.longest_odds
        return StackSums(on_spot, staked, ceiling)


@dataclass(frozen=True)
class Stack:
    """One player's bets."""

    bets: tuple[SpotBet, ...] = ()
    # Carried from bet to bet in live play. An inherited or replayed stack has none.
    known: StackSums | None = field(default=None, compare=False)

    @property
    def staked(self) -> int:
        return self.known.staked if self.known else sum([bet.stake for bet in self.bets])

    @property
    def sums(self) -> StackSums:
        return self.known or self._summed

    @cached_property
    def _summed(self) -> StackSums:
        return StackSums().plus(_added_up(self.bets))

    @property
    def on_spot(self) -> Mapping[str, int]:
        return self.sums.on_spot

    def wins(self) -> Exposure:
        return Exposure().plus([(spot.wins, stake) for spot, stake in _added_up(self.bets)])

    def without(self, bets: Collection[SpotBet]) -> Stack:
        gone = {bet.order for bet in bets}
        return Stack(tuple(bet for bet in self.bets if bet.order not in gone))


_NO_BETS = Stack()


@dataclass(frozen=True)
class Cloth:
    # A persistent map, so that a bet costs the same however many players there are.
    stacks: HashTrieMap[Guest, Stack] = field(default_factory=HashTrieMap)
    staked: int = 0
    on_spot: Mapping[str, int] = field(default_factory=dict)
    placed: int = 0
    # Carried from bet to bet, once somebody has asked for `cover`. A replay never does.
    known: Exposure | None = field(default=None, compare=False)

    @classmethod
    def of(cls, bets: Mapping[Guest, tuple[SpotBet, ...]]) -> Self:
        """With these already on it."""
        everyones = [bet for own in bets.values() for bet in own]
        stacks: HashTrieMap[Guest, Stack] = HashTrieMap(
            zip(bets, map(Stack, bets.values()), strict=True)
        )
        placed = 1 + max((bet.order for bet in everyones), default=-1)
        return cls()._changed(stacks, _added_up(everyones), placed)

    @property
    def cover(self) -> Exposure:
        """What the bank must keep in hand."""
        return self.known or self._covered

    @cached_property
    def _covered(self) -> Exposure:
        bets = _added_up(bet for stack in self.stacks.values() for bet in stack.bets)
        return Exposure().plus([(spot.cover, stake) for spot, stake in bets])

    def stack_of(self, guest: Guest) -> Stack:
        return self.stacks.get(guest, _NO_BETS)

    @cached_property
    def in_order(self) -> list[tuple[Guest, SpotBet]]:
        """Everyone's bets, as they were accepted."""
        owned = [(b.order, guest, b) for guest, stack in self.stacks.items() for b in stack.bets]
        return [(guest, bet) for _order, guest, bet in sorted(owned, key=itemgetter(0))]

    def with_bets(self, guest: Guest, command_id: str, stakes: Sequence[tuple[Any, int]]) -> Self:
        stack, placed = self.stack_of(guest), self.placed
        bets = list(stack.bets)
        for spot, stake in stakes:
            bets.append(SpotBet(placed, command_id, spot, stake))
            placed += 1
        sums = stack.sums.plus(stakes) if self.known else None
        stacks = self.stacks.insert(guest, Stack(tuple(bets), sums))
        return self._changed(stacks, stakes, placed)

    def without(self, guest: Guest, bets: Collection[SpotBet]) -> Self:
        left = self.stack_of(guest).without(bets)
        stacks = self.stacks.insert(guest, left) if left.bets else self.stacks.discard(guest)
        return self._changed(stacks, [(bet.spot, -bet.stake) for bet in bets], self.placed)

    def _changed(
        self, stacks: HashTrieMap[Guest, Stack], stakes: Sequence[tuple[Any, int]], placed: int
    ) -> Self:
        staked, on_spot = self.staked, dict(self.on_spot)
        for spot, stake in stakes:
            staked += stake
            if total := on_spot.get(spot.name, 0) + stake:
                on_spot[spot.name] = total
            else:
                del on_spot[spot.name]
        if known := self.known or self.__dict__.get("_covered"):
            known = known.plus([(spot.cover, stake) for spot, stake in stakes])
        return changed(
            self, stacks=stacks, staked=staked, on_spot=on_spot, placed=placed, known=known
        )


def _added_up(bets: Iterable[SpotBet]) -> list[tuple[Any, int]]:
    spots, totals = {}, dict[str, int]()
    for _order, _id, spot, stake in bets:
        spots[spot.name], totals[spot.name] = spot, totals.get(spot.name, 0) + stake
    return [(spots[name], stake) for name, stake in totals.items()]
