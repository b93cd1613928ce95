"""Baccarat's five spots, and what they pay."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Literal, NamedTuple, Protocol, get_args

from core.refusals import Phrase, gettext_noop
from games.baccarat.counting import SEQUENCES, chance_of_a_pair, sequences_by_winner
from games.baccarat.tableau import CoupEnding, Side, Winner
from games.spots.one_draw import OneDrawRules
from games.spots.spot import BettingSpot, Payoffs, payoffs, win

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


class Ended(Protocol):
    @property
    def ending(self) -> CoupEnding: ...


class _AnyCoup(NamedTuple):
    """Stands for all those that end so."""

    ending: CoupEnding


@dataclass(frozen=True)
class BaccaratRules(OneDrawRules[BaccaratSpot, Ended]):
    def net(self, spot: BaccaratSpot, stake: int, coup: Ended) -> int:
        if spot.wins_on(coup.ending):
            return win(stake, spot.odds)
        return 0 if spot.is_returned_on(coup.ending) else -stake

    def chance_of_winning(self, spot: BaccaratSpot) -> Fraction:
        return sum((p for coup, p in self.draws() if spot.wins_on(coup.ending)), Fraction(0))

    def draws(self) -> list[tuple[Ended, Fraction]]:
        """The winner and each pair are taken as independent, which they very nearly are.

        No spot depends on two of them, so every spot's own odds are exact.
        """
        pair = {True: chance_of_a_pair(), False: 1 - chance_of_a_pair()}
        wins = {side: Fraction(ways, SEQUENCES) for side, ways in sequences_by_winner().items()}
        return [
            (_AnyCoup(each), wins[each.winner] * pair[each.player_pair] * pair[each.banker_pair])
            for each in ENDINGS
        ]


_SPOTS = (
    BaccaratSpot("player", gettext_noop("Player hand"), Fraction(1), backs="player"),
    BaccaratSpot("banker", gettext_noop("Banker hand"), Fraction(19, 20), backs="banker"),
    BaccaratSpot("tie", gettext_noop("Tie"), Fraction(8), backs="tie"),
    BaccaratSpot("player-pair", gettext_noop("Player pair"), Fraction(11), pair_of="player"),
    BaccaratSpot("banker-pair", gettext_noop("Banker pair"), Fraction(11), pair_of="banker"),
)

RULE_SETS: Mapping[str, BaccaratRules] = {
    "punto-banco": BaccaratRules(
        "punto-banco", {spot.name: spot for spot in _SPOTS}, gettext_noop("Punto banco")
    )
}
