"""Baccarat's five spots, and what they pay."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Literal, get_args

from core.refusals import Phrase, gettext_noop
from games.baccarat.counting import SEQUENCES, chance_of_a_pair, sequences_by_winner
from games.baccarat.tableau import CoupEnding, DealtCoup, Side, Winner
from games.spots.spot import BettingSpot, Payoffs, SpotRules, payoffs, win

RulesName = Literal["punto-banco"]

ENDINGS = [CoupEnding(*each) for each in product(get_args(Winner), [False, True], [False, True])]


@dataclass(frozen=True)
class BaccaratSpot(BettingSpot):
    title: str  # marked for translation
    odds: Fraction
    backs: Winner | None = None
    pair_of: Side | None = None

    @property
    def words(self) -> Phrase:
        return Phrase(self.title)

    def payoffs(self) -> Payoffs:
        return payoffs(self.odds, [ending for ending in ENDINGS if self.wins_on(ending)])

    def wins_on(self, ending: CoupEnding) -> bool:
        if self.pair_of:
            return ending.player_pair if self.pair_of == "player" else ending.banker_pair
        return ending.winner == self.backs

    def is_returned_on(self, ending: CoupEnding) -> bool:
        return ending.winner == "tie" and self.backs in {"player", "banker"}


@dataclass(frozen=True)
class BaccaratRules(SpotRules[BaccaratSpot, DealtCoup]):
    def net(self, spot: BaccaratSpot, stake: int, coup: DealtCoup) -> int:
        if spot.wins_on(coup.ending):
            return win(stake, spot.odds)
        return 0 if spot.is_returned_on(coup.ending) else -stake

    def chance_of_winning(self, spot: BaccaratSpot) -> Fraction:
        return sum((p for ending, p in _chances(spot) if spot.wins_on(ending)), Fraction(0))

    def return_to_player(self, spot: BaccaratSpot) -> Fraction:
        returned = sum(p for ending, p in _chances(spot) if spot.is_returned_on(ending))
        return self.chance_of_winning(spot) * (1 + spot.odds) + returned


def _chances(spot: BaccaratSpot) -> list[tuple[CoupEnding, Fraction]]:
    """The endings that make a difference to this spot."""
    if spot.pair_of:
        pair = chance_of_a_pair()
        return [(CoupEnding("tie", True, True), pair), (CoupEnding("tie", False, False), 1 - pair)]
    return [
        (CoupEnding(winner, False, False), Fraction(ways, SEQUENCES))
        for winner, ways in sequences_by_winner().items()
    ]


_SPOTS = (
    BaccaratSpot("player", gettext_noop("Player hand"), Fraction(1), backs="player"),
    BaccaratSpot("banker", gettext_noop("Banker hand"), Fraction(19, 20), backs="banker"),
    BaccaratSpot("tie", gettext_noop("Tie"), Fraction(8), backs="tie"),
    BaccaratSpot("player-pair", gettext_noop("Player pair"), Fraction(11), pair_of="player"),
    BaccaratSpot("banker-pair", gettext_noop("Banker pair"), Fraction(11), pair_of="banker"),
)

RULE_SETS: Mapping[str, BaccaratRules] = {
    "punto-banco": BaccaratRules("punto-banco", {spot.name: spot for spot in _SPOTS})
}
