"""What a roll does to a bet on each spot."""

from fractions import Fraction
from typing import Literal, NamedTuple

from games.craps.dice import NUMBERS, SEVEN, Roll
from games.craps.layout import (
    AGAINST_THE_DICE,
    HARD_ODDS,
    ONE_ROLL_ODDS,
    PLACE_ODDS,
    TRUE_ODDS,
    Area,
    BetKind,
    spot_name,
)
from games.spots.spot import win

Verdict = Literal["won", "lost", "returned", "moved", "standing"]

NATURALS = (7, 11)
BARRED = 12  # on a first roll it wins nothing for those against the dice


class Fate(NamedTuple):
    verdict: Verdict
    odds: Fraction = Fraction(0)  # the gain on each chip
    stands_on: str | None = None  # its spot afterwards, unless it comes down

    @property
    def is_decided(self) -> bool:
        return self.verdict not in {"moved", "standing"}

    def net(self, stake: int) -> int:
        return win(stake, self.odds) if self.verdict in {"won", "lost"} else 0


EVEN_MONEY = Fate("won", Fraction(1))
LOST = Fate("lost", Fraction(-1))
RETURNED = Fate("returned")


def fate_of(area: Area, roll: Roll) -> Fate:
    number = area.number_at(roll.point)
    match area.kind:
        case BetKind.ONE_ROLL:
            odds = ONE_ROLL_ODDS[area.name].get(roll.total)
            return Fate("won", Fraction(odds)) if odds else LOST
        case BetKind.PLACE | BetKind.HARD:
            return _of_a_bet_that_stays_up(area, roll)
        case _ if area.behind:
            return _of_odds(area, number, roll) if number else _standing(area)
        case _:
            return _in_a_race(area, number, roll, EVEN_MONEY) if number else _first_roll(area, roll)


def _first_roll(area: Area, roll: Roll) -> Fate:
    if roll.total in NUMBERS and area.is_on_the_line:
        return _standing(area)
    if roll.total in NUMBERS:
        return Fate("moved", stands_on=spot_name(area.kind, roll.total))
    is_against = area.kind in AGAINST_THE_DICE
    if is_against and roll.total == BARRED:
        return RETURNED
    return EVEN_MONEY if (roll.total in NATURALS) != is_against else LOST


def _in_a_race(area: Area, number: int, roll: Roll, winning: Fate) -> Fate:
    """Between its number and the 7."""
    if roll.total not in {number, SEVEN}:
        return _standing(area)
    return winning if (roll.total == SEVEN) == (area.kind in AGAINST_THE_DICE) else LOST


def _of_odds(area: Area, number: int, roll: Roll) -> Fate:
    odds = 1 / TRUE_ODDS[number] if area.kind in AGAINST_THE_DICE else TRUE_ODDS[number]
    fate = _in_a_race(area, number, roll, Fate("won", odds))
    is_off = area.kind is BetKind.COME_ODDS and roll.point is None
    return RETURNED if is_off and fate.is_decided else fate


def _of_a_bet_that_stays_up(area: Area, roll: Roll) -> Fate:
    assert area.number
    if area.kind is BetKind.HARD:
        won = Fate("won", HARD_ODDS[area.number], area.name)
        return _in_a_race(area, area.number, roll, won if roll.is_hard else LOST)
    if roll.point is None:
        return _standing(area)
    return _in_a_race(area, area.number, roll, Fate("won", PLACE_ODDS[area.number], area.name))


def _standing(area: Area) -> Fate:
    return Fate("standing", stands_on=area.name)
