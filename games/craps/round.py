"""One roll's round: what lies on the layout, who shoots, and what is left for the next."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from rpds import HashTrieSet

from games.craps.dice import Roll
from games.craps.rules import CrapsRules
from games.engine.game import Guest, Json, Standing
from games.engine.remembering import Inheritance
from games.spots.cloth import Cloth, Exposure, SpotBet
from games.spots.game import SpotsRound

# A bet as it is stored between two rounds: its order, its command's id, its spot and its stake.
StoredBet = list[int | str]


@dataclass(frozen=True)
class CrapsRound(SpotsRound[CrapsRules, Roll]):
    point: int | None = None
    # The dice go round by the players' ids, and are with the first from this one on.
    dice_with: int = 0
    away: HashTrieSet[Guest] = field(default_factory=HashTrieSet)  # their bets play on alone
    first_new: int = 0  # the bets of a lower order stood before this round

    def inheriting(self, inheritance: Inheritance) -> Self:
        point, standing = inheritance.memory.get("point"), inheritance.standing
        rules = self.rules.with_the_point_on(point)
        spots = rules.spots
        cloth = Cloth.of(
            {
                guest: tuple([SpotBet(n, pk, spots[at], stake) for n, pk, at, stake in own["bets"]])
                for guest, (_stake, own) in standing.items()
            }
        )
        return replace(
            self,
            rules=rules,
            cloth=cloth,
            point=point,
            dice_with=inheritance.memory.get("dice_with", 0),
            away=HashTrieSet([guest for guest, each in standing.items() if each.memory["away"]]),
            first_new=cloth.placed,
        )

    @cached_property
    def shooter(self) -> Guest | None:
        present = (guest for guest in self.cloth.stacks if guest not in self.away)
        return min(present, key=lambda guest: (guest.id < self.dice_with, guest.id), default=None)

    def memory_after(self, roll: Roll) -> Json:
        holder = self.shooter.id if self.shooter else self.dice_with
        return {"point": roll.next_point, "dice_with": holder + roll.is_seven_out}

    def worst_case_after(self, roll: Roll) -> int:
        fates, spots = self.rules.fates(roll), self.rules.with_the_point_on(roll.next_point).spots
        left = [(fates[name].stands_on, stake) for name, stake in self.cloth.on_spot.items()]
        return Exposure().plus([(spots[name].cover, stake) for name, stake in left if name]).most

    def standing(self, guest: Guest, bets: Iterable[tuple[SpotBet, str]]) -> Standing:
        """The player's bets for the next round, each on the spot given with it."""
        stored, stake = list[StoredBet](), 0
        for bet, spot in bets:
            stored.append([bet.order, bet.command_id, spot, bet.stake])
            stake += bet.stake
        return Standing(stake, {"bets": stored, "away": guest in self.away})

    def inherited_and_still_there(self) -> Mapping[Guest, Standing]:
        old = {
            guest: [(bet, bet.spot.name) for bet in stack.bets if bet.order < self.first_new]
            for guest, stack in self.cloth.stacks.items()
        }
        return {guest: self.standing(guest, bets) for guest, bets in old.items() if bets}
