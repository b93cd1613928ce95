import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.money import format_amount
from core.refusals import Refusal
from games.engine.commands import Withdraw
from games.engine.game import Attempt, Funds, Guest
from games.engine.rounds import RoundState
from games.roulette.game import Roulette
from games.roulette.rules import RULE_SETS
from games.roulette.schema import RouletteSettings
from games.spots.schema import BetOnSpots

ANA, BO = Guest(1, "Ana"), Guest(2, "Bo")


class Table:
    def __init__(self, capital=1_000_000_00, bank_room=None, chips=10**11, **settings):
        settings = RouletteSettings.read({"rules": "european", "max_stake": "1000000", **settings})
        self.round = RoundState.open(Roulette(), settings, "t-1", bytes(32))
        self.funds = Funds(chips, capital, capital if bank_room is None else bank_room)
        self.ids = map(str, itertools.count())

    def play(self, guest, command, **fields):
        play = command.read({"type": "", "id": next(self.ids), "round": "t-1", **fields})
        self.round.game.check(self.round.state, Attempt(guest, play), self.funds)
        self.round, _step = self.round.after(Attempt(guest, play))
        return play.id

    def bet(self, spot, stake, guest=ANA, **more):
        return self.play(guest, BetOnSpots, spot=spot, stake=stake, **more)

    def refusal(self, *bet, **more):
        with pytest.raises(Refusal) as refused:
            self.bet(*bet, **more)
        return refused.value.code, str(refused.value.details.get("largest_stake", ""))


def test_limits_apply_to_each_players_total_on_a_spot():
    table = Table(min_stake="5", max_stake="10")
    assert table.refusal("red", "4.90")[0] == "outside_limits"
    table.bet("red", "5"), table.bet("red", "0.10"), table.bet("red", "4.90")
    assert table.refusal("red", "0.10")[0] == "outside_limits"
    table.bet("black", "10"), table.bet("red", "10", BO)
    assert table.round.staked == 30_00


def test_a_withdrawal_cannot_leave_less_than_the_minimum():
    table = Table(min_stake="5")
    first, second = table.bet("red", "5"), table.bet("red", "1")
    with pytest.raises(Refusal, match="less than the minimum"):
        table.play(ANA, Withdraw, bet=first)
    table.play(ANA, Withdraw, bet=second), table.play(ANA, Withdraw, bet=first)
    assert table.round.staked == 0


def test_nobody_withdraws_anothers_bet():
    table = Table()
    with pytest.raises(Refusal, match="no bet"):
        table.play(BO, Withdraw, bet=table.bet("red", "5"))


def test_exactly_ten_percent_is_allowed():
    table = Table(capital=3_600_00, rules="house")
    assert table.refusal("17", "10.10") == ("bank_limit", "10.00")
    table.bet("17", "10")
    assert table.refusal("17", "0.10") == ("bank_limit", "0.00")


def test_the_ten_percent_rule_adds_up_a_pocket_and_deducts_no_losing_bet():
    table = Table(capital=1_000_00)
    table.bet("red", "100"), table.bet("black", "65")
    assert table.refusal("17", "1.10") == ("bank_limit", "1.00")
    table.bet("17", "1"), table.bet("17", "2.80", BO)


def test_once_the_capital_has_fallen_below_a_players_bets_they_can_add_nothing():
    table = Table(capital=1_000_00)
    table.bet("red", "100")
    table.funds = table.funds._replace(capital=999_99)
    assert table.refusal("black", "1") == ("bank_limit", "0.00")


def test_the_bank_must_be_able_to_pay_everyone_together():
    table = Table(capital=1_000_00, bank_room=150_00)
    table.bet("red", "100")
    assert table.refusal("red", "60", BO) == ("bank_limit", "50.00")


def test_no_stake_below_the_minimum_is_offered_as_the_largest():
    assert Table(capital=1_000_00, min_stake="5").refusal("17", "5") == ("bank_limit", "0.00")


def test_several_spots_are_judged_together():
    table = Table(chips=10_00, max_stake="6")
    for spots, code in [
        ("17 18", "insufficient_chips"),
        ("17 17", "outside_limits"),
        ("17 37", "invalid_spot"),
    ]:
        with pytest.raises(Refusal) as refused:
            table.play(
                ANA, BetOnSpots, bets=[{"spot": spot, "stake": "6"} for spot in spots.split()]
            )
        assert refused.value.code == code


def test_only_a_first_bets_seed_counts_and_it_stays_when_withdrawn():
    table = Table()
    table.bet("red", "1", BO, seed="bo")
    table.play(ANA, Withdraw, bet=table.bet("red", "1", seed="first"))
    table.bet("red", "1", seed="second")
    assert table.round.seeds == ("bo", "first")


@given(st.data(), st.integers(10_00, 50_000_00))
def test_the_largest_stake_named_is_accepted_and_the_worst_case_holds(data, capital):
    table, rules = Table(capital, capital // 7, rules="american"), RULE_SETS["american"]
    bets = st.tuples(st.sampled_from(sorted(rules.spots)), st.sampled_from([ANA, BO]))
    for spot, guest in data.draw(st.lists(bets, min_size=1, max_size=6)):
        _code, largest = table.refusal(spot, "100000", guest)
        just_over = format_amount(int(largest.replace(".", "")) + 10)
        assert table.refusal(spot, just_over, guest) == ("bank_limit", largest)
        if largest != "0.00":
            table.bet(spot, largest, guest)
    scenario, game = table.round.game.scenario(table.round.state), table.round.game
    spins = [game.replay(scenario | {"pocket": each}) for each in ["00", *map(str, range(37))]]
    most_won = max(sum(net for net in nets if net > 0) for nets in spins)
    assert most_won == game.worst_case(table.round.state) <= capital // 7
