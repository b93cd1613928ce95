"""The spots on the layout, and what each pays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from core.refusals import gettext_noop
from games.craps.dice import NUMBERS


class BetKind(StrEnum):
    PASS = "pass"
    DONT_PASS = "dont-pass"
    COME = "come"
    DONT_COME = "dont-come"
    PASS_ODDS = "pass-odds"
    DONT_PASS_ODDS = "dont-pass-odds"
    COME_ODDS = "come-odds"
    DONT_COME_ODDS = "dont-come-odds"
    PLACE = "place"
    HARD = "hard"
    ONE_ROLL = "one-roll"


def _by_number(four: Fraction, five: Fraction, six: Fraction) -> Mapping[int, Fraction]:
    return dict(zip(NUMBERS, (four, five, six, six, five, four), strict=True))


TRUE_ODDS = _by_number(Fraction(2), Fraction(3, 2), Fraction(6, 5))  # against it, before a 7
PLACE_ODDS = _by_number(Fraction(9, 5), Fraction(7, 5), Fraction(7, 6))
HARD_ODDS = {4: Fraction(7), 6: Fraction(9), 8: Fraction(9), 10: Fraction(7)}
# By the totals that win.
ONE_ROLL_ODDS: Mapping[str, Mapping[int, int]] = {
    "field": {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 2},
    "any-seven": {7: 4},
    "any-craps": {2: 7, 3: 7, 12: 7},
    "two": {2: 30},
    "three": {3: 15},
    "eleven": {11: 15},
    "twelve": {12: 30},
}

# How many times its bet may be put behind it as odds.
TIMES_TO_TAKE = {4: 3, 5: 4, 6: 5, 8: 5, 9: 4, 10: 3}
TIMES_TO_LAY = 6
ODDS_BEHIND = {
    BetKind.PASS_ODDS: BetKind.PASS,
    BetKind.DONT_PASS_ODDS: BetKind.DONT_PASS,
    BetKind.COME_ODDS: BetKind.COME,
    BetKind.DONT_COME_ODDS: BetKind.DONT_COME,
}
AGAINST_THE_DICE = frozenset(
    {BetKind.DONT_PASS, BetKind.DONT_COME, BetKind.DONT_PASS_ODDS, BetKind.DONT_COME_ODDS}
)

TITLES = {
    "pass": gettext_noop("Pass line"),
    "dont-pass": gettext_noop("Don't pass"),
    "come": gettext_noop("Come"),
    "dont-come": gettext_noop("Don't come"),
    "pass-odds": gettext_noop("Pass odds"),
    "dont-pass-odds": gettext_noop("Don't pass odds"),
    "field": gettext_noop("Field"),
    "any-seven": gettext_noop("Any seven"),
    "any-craps": gettext_noop("Any craps"),
    "two": gettext_noop("Two"),
    "three": gettext_noop("Three"),
    "eleven": gettext_noop("Eleven"),
    "twelve": gettext_noop("Twelve"),
}
NUMBERED_TITLES = {
    BetKind.COME: gettext_noop("Come %(number)s"),
    BetKind.DONT_COME: gettext_noop("Don't come %(number)s"),
    BetKind.COME_ODDS: gettext_noop("Come odds on %(number)s"),
    BetKind.DONT_COME_ODDS: gettext_noop("Don't come odds on %(number)s"),
    BetKind.PLACE: gettext_noop("Place on %(number)s"),
    BetKind.HARD: gettext_noop("Hard %(number)s"),
}


def spot_name(kind: BetKind, number: int | None) -> str:
    return f"{kind}-{number}" if number else str(kind)


@dataclass(frozen=True)
class Area:
    """A spot, by where it lies."""

    name: str
    kind: BetKind
    number: int | None = None

    @property
    def behind(self) -> str | None:
        """For odds: the spot whose bet they back."""
        return spot_name(ODDS_BEHIND[self.kind], self.number) if self.kind in ODDS_BEHIND else None

    def number_at(self, point: int | None) -> int | None:
        """What it races the 7 with: its own number or, on the line, the table's point."""
        return point if self.is_on_the_line else self.number

    @property
    def is_on_the_line(self) -> bool:
        return ODDS_BEHIND.get(self.kind, self.kind) in {BetKind.PASS, BetKind.DONT_PASS}


def areas() -> Iterator[Area]:
    for kind in (BetKind.PASS, BetKind.DONT_PASS, BetKind.COME, BetKind.DONT_COME):
        yield Area(str(kind), kind)
    for kind in (BetKind.PASS_ODDS, BetKind.DONT_PASS_ODDS):
        yield Area(str(kind), kind)
    for kind in NUMBERED_TITLES:
        for number in HARD_ODDS if kind is BetKind.HARD else NUMBERS:
            yield Area(spot_name(kind, number), kind, number)
    for name in ONE_ROLL_ODDS:
        yield Area(name, BetKind.ONE_ROLL)
