"""What bets are worth when many rolls may pass before they are decided."""

from functools import cache

from core.refusals import gettext_noop
from games.craps.dice import ALL_DICE, NUMBERS, Roll
from games.craps.layout import BetKind
from games.craps.rules import RULE_SETS, CrapsRules, CrapsSpot
from games.engine.distribution import Distribution, Forecast, variance_over
from games.engine.game import DecidedBet, Json
from games.engine.lab import LabBet, LabRules
from games.spots.results import stake_from, stakes_in, totals_of

_NOTE = gettext_noop(
    "A round is one bet, followed until the dice decide it. Odds are taken by themselves, "
    "without the bet that they would go behind, and are always working."
)


def forecast(record: Json) -> Forecast:
    """The net is that of the bets that the roll decided, as they were placed.

    The variance is that of what the roll does to the worth of all on the layout: a pass bet that
    gets 4 for its point has had bad luck already. So the rolls of a bet add up to its own variance.
    """
    rules, roll, stakes = RULE_SETS[record["rules"]], _roll_in(record), stakes_in(record)
    fates, on_spot = rules.fates(roll), totals_of(stakes)
    net = sum(
        bets * rules.as_placed(rules.spots[spot], roll.point).worth(stake)
        for (spot, stake), bets in stakes.items()
        if fates[spot].is_decided
    )
    worths = [
        [stake * worth for worth in _worths_after(rules.name, spot, roll.point)]
        for spot, stake in on_spot.items()
    ]
    gains = ((sum(each), 1 / len(ALL_DICE)) for each in zip(*worths, strict=True))
    return Forecast(net, variance_over(gains))


def decided_bets(record: Json) -> list[DecidedBet | None]:
    rules, roll = RULE_SETS[record["rules"]], _roll_in(record)
    fates, outcome = rules.fates(roll), f"{roll.total} ({roll.dice[0]}+{roll.dice[1]})"

    def decided(spot: str, stake: int) -> DecidedBet | None:
        worth = rules.as_placed(rules.spots[spot], roll.point).worth(stake)
        return DecidedBet(spot, stake, outcome, worth) if fates[spot].is_decided else None

    return [decided(bet["spot"], stake_from(bet["stake"])) for bet in record["bets"]]


def lab_rules(rules: CrapsRules) -> LabRules:
    bets = [
        LabBet(spot.name, spot.words, _from_the_start(rules, spot))
        for spot in rules.spots.values()
        if not (spot.number and spot.kind in {BetKind.COME, BetKind.DONT_COME})
    ]
    return LabRules(rules.name, gettext_noop("Standard"), bets, _NOTE)


def _from_the_start(rules: CrapsRules, spot: CrapsSpot) -> Distribution:
    """Odds on the line go behind whichever point is thrown."""
    points = [sum(dice) for dice in ALL_DICE if sum(dice) in NUMBERS]
    return Distribution.of(each for at in points for each in rules.as_placed(spot, at).chances)


def _roll_in(record: Json) -> Roll:
    return Roll(record["point"], tuple(record["dice"]))


@cache
def _worths_after(name: str, spot: str, point: int | None) -> list[float]:
    """Of a chip there, after each throw: its gain or, if it is undecided, its prospects."""
    rules, worths = RULE_SETS[name], []
    for roll in (Roll(point, dice) for dice in ALL_DICE):
        fate = rules.fates(roll)[spot]
        if fate.stands_on and not fate.is_decided:
            worths.append(rules.from_here(rules.spots[fate.stands_on], roll.next_point).mean)
        else:
            worths.append(fate.odds)
    return list(map(float, worths))
