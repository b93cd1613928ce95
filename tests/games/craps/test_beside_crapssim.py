"""The same bets and dice go to our table and to crapssim's, which others wrote."""

import math
import random
from collections import Counter, defaultdict
from functools import partial

import crapssim
from crapssim import bet as theirs
from crapssim.table import TableUpdate

from core.money import format_amount, parse_amount
from core.refusals import Refusal
from games.craps.rules import RULE_SETS
from tests.games.spots.table import ANA, CrapsTable

ROLLS = 10_000
NUMBERS = (4, 5, 6, 8, 9, 10)
FLOAT_ERROR = 1e-4  # in hundredths, which is what both tables are given

NAMES = {
    theirs.PassLine: "pass",
    theirs.DontPass: "dont-pass",
    theirs.Come: "come",
    theirs.DontCome: "dont-come",
    theirs.Place: "place",
    theirs.HardWay: "hard",
    theirs.Field: "field",
    theirs.Any7: "any-seven",
    theirs.AnyCraps: "any-craps",
    theirs.Two: "two",
    theirs.Three: "three",
    theirs.Yo: "eleven",
    theirs.Boxcars: "twelve",
}
LINE, COMING = (theirs.PassLine, theirs.DontPass), (theirs.Come, theirs.DontCome)
FROM_NOTHING = [
    *(kind for kind in NAMES if kind not in {theirs.Place, theirs.HardWay}),
    *(partial(theirs.Place, number) for number in NUMBERS),
    *(partial(theirs.HardWay, number) for number in (4, 6, 8, 10)),
    *(LINE + COMING * 2) * 2,
]


def spot_of(bet):
    kind = getattr(bet, "base_type", type(bet))
    number = None if kind in LINE else getattr(bet, "number", None)
    return "-".join(map(str, filter(None, [NAMES[kind], kind is not type(bet) and "odds", number])))


class Watching(TableUpdate):
    def update_bets(self, table, verbose=False):
        bets = table.players[0].bets
        self.results = {spot_of(bet): (bet, bet.get_result(table)) for bet in bets}
        assert len(self.results) == len(bets)
        super().update_bets(table, verbose)


class BothTables:
    def __init__(self):
        self.ours, self.theirs = CrapsTable(), crapssim.Table()
        self.player = self.theirs.add_player(bankroll=10**9)
        self.seen = defaultdict(Counter)

    def bet(self, bet):
        spot, before = spot_of(bet), self.player.bankroll
        try:
            self.ours.bet(spot, format_amount(int(bet.amount)))
        except Refusal:
            self.seen[spot]["refused"] += 1
            # crapssim lets a don't come bet on any number bear these odds.
            if not spot.startswith("dont-come-odds"):
                self.player.add_bet(bet)
                assert self.player.bankroll == before, spot
        else:
            self.player.add_bet(bet)
            assert self.player.bankroll < before, spot

    def roll(self):
        assert self.ours.layout() == {
            spot_of(bet): format_amount(int(bet.amount)) for bet in self.player.bets
        }
        settled, update, before = self.ours.roll(), Watching(), self.player.bankroll
        update.run(self.theirs, settled.result.headline["dice"], run_complete=True)
        for bet, result in update.results.values():
            if isinstance(bet, theirs.HardWay) and result.won:
                self.player.add_bet(bet)  # crapssim has no setting to leave it up
        bets = self.ours.game.view(settled.state, ANA)["bets"]
        rounded_away = sum(self.compare(bet, *update.results[bet["spot"]]) for bet in bets)
        paid = settled.result.returned.get(ANA, 0)
        assert abs(self.player.bankroll - before - paid - rounded_away) < FLOAT_ERROR
        assert self.ours.point == self.theirs.point.number

    def compare(self, ours, bet, result):
        """Gives what our rounding took from the bet."""
        stake = parse_amount(ours["stake"])
        standing = spot_of(bet) if any(each is bet for each in self.player.bets) else None
        fate, net = "standing" if standing == ours["spot"] else "moved", 0
        if result.won:
            fate, net = "won", stake * (result.amount / bet.amount - 1)
        elif result.lost:
            fate, net = "lost", -stake
        elif result.pushed:
            fate = "returned"
        if isinstance(bet, theirs.HardWay) and result.won:
            standing = spot_of(bet)  # as a copy
        whole = math.floor(net + FLOAT_ERROR)
        assert (ours["fate"], ours["net"], ours["standing"]) == (
            fate,
            format_amount(whole),
            standing,
        )
        self.seen[ours["spot"]][fate] += 1
        return net - whole


def any_odds(both, luck):
    """Behind one of the player's bets, now and then for more than it bears."""
    if not (flat := both.player.get_bets_by_type(LINE + COMING)):
        return None
    bet = luck.choice(flat)
    number = both.theirs.point.number if isinstance(bet, LINE) else bet.number
    stake = 10 * luck.randint(1, int(bet.amount) * 4 // 10)
    return number and theirs.Odds(type(bet), number, stake)


def test_ten_thousand_rolls_agree_apart_from_the_rounding():
    both, luck = BothTables(), random.Random(1)
    for _ in range(ROLLS):
        both.bet(luck.choice(FROM_NOTHING)(10 * luck.randint(1, 200)))
        if luck.random() < 0.4 and (odds := any_odds(both, luck)):
            both.bet(odds)
        both.roll()

    def ever(fate):
        return {spot for spot, fates in both.seen.items() if fates[fate]}

    come_odds = {f"come-odds-{number}" for number in NUMBERS}
    assert ever("won") == ever("lost") == RULE_SETS["standard"].spots.keys()
    assert ever("returned") == {"dont-pass", "dont-come", *come_odds}
    assert ever("moved") == {"come", "dont-come"}
    assert ever("refused") >= {"pass", "come", "pass-odds", "dont-pass-odds", *come_odds}
