"""Games in which one draw decides every bet. All their odds follow from the draw's chances."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from games.engine.distribution import Distribution, Forecast, variance_over
from games.engine.game import DecidedBet, Json
from games.engine.lab import LabBet, LabRules
from games.spots.game import RoundT, SpotsGame, TableSettingsT
from games.spots.results import stake_from, stakes_in, totals_of
from games.spots.spot import PARTS, OutcomeT, SpotRules, SpotT


@dataclass(frozen=True)
class OneDrawRules(SpotRules[SpotT, OutcomeT]):
    title: str  # marked for translation

    @abstractmethod
    def draws(self) -> Sequence[tuple[OutcomeT, Fraction]]:
        """Each way in which the draw can go, and its chance."""

    def distribution(self, spot: SpotT) -> Distribution:
        if spot.name not in self._distributions:
            gains = (Fraction(parts, PARTS) for parts in self._gains[spot.name])
            chances = (chance for _outcome, chance in self.draws())
            self._distributions[spot.name] = Distribution.of(zip(gains, chances, strict=True))
        return self._distributions[spot.name]

    def variance(self, on_spot: Mapping[str, int]) -> float:
        """Of all these stakes together: red and black cancel out, and two on red add up."""
        gains = [[stake * parts for parts in self._gains[at]] for at, stake in on_spot.items()]
        totals = (sum(each) / PARTS for each in zip(*gains, strict=True))
        return variance_over(zip(totals, self._chances, strict=False))  # no bets, no totals

    @cached_property
    def _gains(self) -> Mapping[str, Sequence[int]]:
        """By spot: of a stake of `PARTS`, on each of the draws."""
        outcomes = [outcome for outcome, _chance in self.draws()]
        return {
            name: [self.net(spot, PARTS, outcome) for outcome in outcomes]
            for name, spot in self.spots.items()
        }

    @cached_property
    def _chances(self) -> Sequence[float]:
        return [float(chance) for _outcome, chance in self.draws()]

    @cached_property
    def _distributions(self) -> dict[str, Distribution]:
        return {}


class OneDrawGame(SpotsGame[TableSettingsT, RoundT]):
    rule_sets: ClassVar[Mapping[str, OneDrawRules[Any, Any]]]

    @abstractmethod
    def outcome_in(self, record: Json) -> str:
        """What was drawn, in short."""

    def lab_bets(self, rules: Any) -> Sequence[LabBet]:
        return [LabBet(at.name, at.words, rules.distribution(at)) for at in rules.spots.values()]

    def lab_rules(self) -> Sequence[LabRules]:
        return [LabRules(at.name, at.title, self.lab_bets(at)) for at in self.rule_sets.values()]

    def forecast(self, record: Json) -> Forecast:
        rules, stakes = self.rule_sets[record["rules"]], stakes_in(record)
        net = sum(bets * _worth(rules, spot, stake) for (spot, stake), bets in stakes.items())
        return Forecast(net, rules.variance(totals_of(stakes)))

    def decided_bets(self, record: Json) -> list[DecidedBet]:
        rules, outcome = self.rule_sets[record["rules"]], self.outcome_in(record)
        bets = ((bet["spot"], stake_from(bet["stake"])) for bet in record["bets"])
        return [DecidedBet(at, stake, outcome, _worth(rules, at, stake)) for at, stake in bets]


def _worth(rules: OneDrawRules[Any, Any], spot: str, stake: int) -> float:
    return rules.distribution(rules.spots[spot]).worth(stake)
