"""The checks can fail: each test damages the books of one small evening."""

from collections import Counter

import pytest

from tests.faults.account import Account, movements_due
from tests.faults.amounts import PURSE, Movement
from tests.faults.by_replay import Log
from tests.faults.checks import DOUBLED, LOST, WRONG, findings
from tests.faults.stored import Stored
from tests.games.cards.newcomers import WITH_PLAYS

ROUND = "roulette-1"
STAKE, PAYOUT = Movement("stake", 2_00, ROUND), Movement("payout", 72_00, ROUND)


@pytest.fixture
def account():
    """Ana changes 100.00, wins on 17, and is too late for a second bet."""
    ana = Account("Ana", "roulette", results={ROUND: {"secret": "5e", "pocket": "17"}})
    bet = {"type": "bet", "round": ROUND, "spot": "17", "stake": "2.00"}
    ana.enter({"type": "buy", "id": "k1", "amount": "100.00"}).acknowledged = 1
    ana.enter(bet | {"id": "c1"}).acknowledged = 2
    ana.enter(bet | {"id": "c2"}).refused = "round_closed"
    return ana


@pytest.fixture
def stored():
    books = Stored(records={ROUND: {"secret": "5e", "pocket": "17"}})
    books.settlements[ROUND] = 1
    books.commands["Ana"].update(["k1", "c1"])
    bought = [Movement("purchase", 98_00), Movement("commission", 2_00)]
    books.movements["Ana"].update([*bought, STAKE, PAYOUT])
    books.balances["Ana"].update(purse=PURSE - 100_00, chips=168_00)
    return books


def kinds(account, stored):
    return Counter(each.kind for each in findings([account], stored))


def test_sound_books_pass(account, stored):
    assert findings([account], stored) == []


def test_a_lost_bet_is_found(account, stored):
    del stored.commands["Ana"]["c1"]
    stored.movements["Ana"] -= Counter([STAKE, PAYOUT])
    stored.balances["Ana"]["chips"] = 98_00
    assert kinds(account, stored)[LOST] == 1
    assert (WRONG, "Ana: chips should be 168.00, not 98.00") in findings([account], stored)


@pytest.mark.parametrize("movement", [STAKE, PAYOUT, Movement("purchase", 98_00)])
def test_money_that_moved_twice_is_found(account, stored, movement):
    stored.movements["Ana"][movement] += 1
    assert kinds(account, stored) == {DOUBLED: 1}


@pytest.mark.parametrize(
    ("last", "found"), [((ROUND, 70_00), {}), ((ROUND, 72_00), {WRONG: 1}), (("x", 0), {WRONG: 1})]
)
def test_an_untrue_last_round_is_found(account, stored, last, found):
    account.lasts.add(last)
    assert kinds(account, stored) == found


def test_a_second_settlement_is_found(account, stored):
    stored.settlements[ROUND] += 1
    assert kinds(account, stored) == {DOUBLED: 1}


def test_a_refused_bet_that_was_stored_is_found(account, stored):
    stored.commands["Ana"]["c2"] += 1
    assert kinds(account, stored) == {WRONG: 1}


def test_a_round_that_never_settled_is_found(account, stored):
    del stored.records[ROUND]
    assert (WRONG, f"Ana: {ROUND} is not settled") in findings([account], stored)


def test_a_result_that_changed_after_it_was_told_is_found(account, stored):
    account.results[ROUND]["pocket"] = "4"
    assert kinds(account, stored) == {WRONG: 1}


def test_a_hand_is_worth_what_the_acknowledged_choices_make_it():
    ana, name = Account("Ana", "blackjack"), "blackjack-1"
    ana.enter({"type": "bet", "id": "c1", "round": name, "stake": "10.00"}).acknowledged = 1
    double = {"type": "act", "id": "c2", "round": name, "turn": 1, "action": "double"}
    ana.enter(double).acknowledged = 2
    dealt = {"cards": ["5S", "6S", "6H", "TH", "9S", "2H"], "actions": ["double"]}
    due = movements_due(ana, [ana], {name: dealt | {"net": ["999.00"]}})
    assert due == {Movement("stake", 10_00, name): 2, Movement("payout", 40_00, name): 1}

    stood_by_the_clock = dealt | {"actions": ["stand"], "timeouts": [0]}
    found = findings([ana], Stored(records={name: stood_by_the_clock}))
    assert any("choices do not fit the cards" in each.text for each in found)


def test_a_game_without_an_oracle_is_held_to_its_replay(newcomers):
    ana, name = Account("Ana", WITH_PLAYS.name), "high-1"
    bet = {"type": "bet", "id": "c1", "round": name, "stake": "10.00"}
    ana.enter(bet).acknowledged = 1
    moves = [(1, "Ana", bet | {"stake": "99.00"}, {}), (None, None, {"type": "time_up"}, {})]
    logs = {name: Log(name, {}, "5e" * 32, moves)}
    for cards, paid in [(["KS", "2H"], 20_00), (["2S", "2H"], 10_00)]:
        due = movements_due(ana, [ana], {name: {"stakes": ["10.00"], "cards": cards}}, logs)
        assert due == {Movement("stake", 10_00, name): 1, Movement("payout", paid, name): 1}
