"""The rule set: the layout's spots with their fates, their risk to the bank, and their return."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Literal

from core.refusals import Phrase
from games.craps.dice import ALL_DICE, NUMBERS, Roll
from games.craps.fates import Fate, fate_of
from games.craps.layout import NUMBERED_TITLES, TITLES, Area, BetKind, areas
from games.engine.distribution import Distribution
from games.spots.spot import BettingSpot, Payoffs, SpotRules, payoffs

RulesName = Literal["standard"]

POINTS = (None, *NUMBERS)
_UNORDERED_DICE = [(low, high) for low, high in ALL_DICE if low <= high]


@dataclass(frozen=True)
class CrapsSpot(Area, BettingSpot):
    points: tuple[int | None, ...] = POINTS  # those that the table can have when it is decided

    @property
    def words(self) -> Phrase:
        if self.number:
            return Phrase(NUMBERED_TITLES[self.kind], {"number": self.number})
        return Phrase(TITLES[self.name])

    def payoffs(self) -> Payoffs:
        """The best that each throw can be for it, now or after a wait."""
        is_coming = self.kind in {BetKind.COME, BetKind.DONT_COME} and not self.number
        moved = [replace(self, number=number) for number in NUMBERS if is_coming]
        best = {
            dice: max(
                fate_of(spot, Roll(point, dice)).odds
                for spot in (self, *moved)
                for point in self.points
            )
            for dice in _UNORDERED_DICE
        }
        return tuple(p for dice, odds in best.items() if odds > 0 for p in payoffs(odds, [dice]))

    @cached_property
    def cover(self) -> Payoffs:
        """Bets that stand can all win, one roll after another, so each counts on every throw."""
        if self.kind is BetKind.ONE_ROLL:
            return self.wins
        most = max(parts for _dice, parts in self.wins)
        return tuple((dice, most) for dice in _UNORDERED_DICE)


@dataclass(frozen=True)
class CrapsRules(SpotRules[CrapsSpot, Roll]):
    def with_the_point_on(self, point: int | None) -> "CrapsRules":
        """A bet on the line can then win on one throw only, which is all that the limits count."""
        return _with_the_point_on(self.name, point) if point else RULE_SETS[self.name]

    def fates(self, roll: Roll) -> Mapping[str, Fate]:
        """By spot."""
        return _fates(self.name, roll)

    def net(self, spot: CrapsSpot, stake: int, roll: Roll) -> int:
        return self.fates(roll)[spot.name].net(stake)

    def distribution(self, spot: CrapsSpot) -> Distribution:
        """For each time that it is decided. Odds are worth the same behind any point."""
        return self.as_placed(spot, NUMBERS[0])

    def as_placed(self, spot: CrapsSpot, point: int | None) -> Distribution:
        """Of a bet that now lies there. A come bet on its number is still a come bet."""
        if spot.kind in {BetKind.COME, BetKind.DONT_COME}:
            spot = self.spots[spot.kind]
        starts_with_no_point = spot.kind in {BetKind.PASS, BetKind.DONT_PASS}
        return self.from_here(spot, None if starts_with_no_point else point)

    def from_here(self, spot: CrapsSpot, point: int | None) -> Distribution:
        """Off the line, the point only says when a bet rests, which changes none of its chances."""
        return _results(self.name, spot.name, point if spot.is_on_the_line else NUMBERS[0])


@cache
def _with_the_point_on(rules: str, point: int) -> CrapsRules:
    spots = RULE_SETS[rules].spots
    line = {name: replace(at, points=(point,)) for name, at in spots.items() if at.is_on_the_line}
    return CrapsRules(rules, {**spots, **line})


@cache
def _fates(rules: str, roll: Roll) -> Mapping[str, Fate]:
    return {name: fate_of(spot, roll) for name, spot in RULE_SETS[rules].spots.items()}


@cache
def _results(rules: str, name: str, point: int | None) -> Distribution:
    """Over the rolls that decide the bet or bring it nearer to that."""
    spot, gains = RULE_SETS[rules].spots[name], list[tuple[Fraction, Fraction]]()
    for dice in ALL_DICE:
        roll = Roll(point, dice)
        fate, then = fate_of(spot, roll), roll.next_point if spot.is_on_the_line else point
        if fate.is_decided:
            gains.append((fate.odds, Fraction(1)))
        elif fate.stands_on and (fate.stands_on, then) != (name, point):
            gains += _results(rules, fate.stands_on, then).chances
    return Distribution.of(gains)


RULE_SETS: Mapping[str, CrapsRules] = {
    "standard": CrapsRules(
        "standard", {area.name: CrapsSpot(area.name, area.kind, area.number) for area in areas()}
    )
}
