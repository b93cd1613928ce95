"""The checks can fail: each test damages the books of one small evening."""

from collections import Counter
from itertools import starmap

import pytest

from games.catalog import GAMES
from games.engine.game import Attempt, Guest, Standing
from games.engine.remembering import Inheritance
from games.engine.rounds import RoundState
from tests.faults.account import Account, movements_due
from tests.faults.amounts import PURSE, STANDING, Movement
from tests.faults.by_replay import Log
from tests.faults.cash import CashLog
from tests.faults.checks import DOUBLED, LOST, WRONG, findings
from tests.faults.oracles import ORACLES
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


STOOD, WON = Movement(STANDING, 5_00, "craps-3"), Movement("payout", 10_00, "craps-3")
RELEASED = Movement("refund", 6_00, "craps-2")


@pytest.fixture
def shooter():
    """Bea's pass gets the point 4. She leaves, her place bet comes back, and the pass wins."""
    bea = Account("Bea", "craps", releases=[RELEASED], lasts={("craps-3", 5_00)})
    bea.nets.add(("craps-3", "c1", "pass", 5_00, 5_00))
    bets = [{"spot": "pass", "stake": "5.00"}, {"spot": "place-6", "stake": "6.00"}]
    bea.enter({"type": "buy", "id": "k1", "amount": "100.00"}).acknowledged = 1
    bea.enter({"type": "bet", "id": "c1", "round": "craps-1", "bets": bets}).acknowledged = 2
    return bea


@pytest.fixture
def rolled():
    rolls = [(None, [1, 3]), (4, [3, 3]), (4, [2, 2])]
    books = Stored(
        records={f"craps-{n}": {"point": p, "dice": dice} for n, (p, dice) in enumerate(rolls, 1)},
        logs={"craps-2": Log("craps-2", {}, "", [(1, "Bea", {"type": "released"}, {})])},
    )
    books.commands["Bea"].update(["k1", "c1"])
    bought = [Movement("purchase", 98_00), Movement("commission", 2_00)]
    staked = [Movement("stake", 11_00, "craps-1"), Movement(STANDING, 11_00, "craps-2")]
    books.movements["Bea"].update([*bought, *staked, RELEASED, STOOD, WON])
    books.balances["Bea"].update(purse=PURSE - 100_00, chips=103_00)
    return books


def test_stakes_that_stood_and_each_ended_once_pass(shooter, rolled):
    assert findings([shooter], rolled) == []


def test_a_standing_stake_that_was_dropped_is_found(shooter, rolled):
    del rolled.records["craps-3"]
    rolled.movements["Bea"] -= Counter([STOOD, WON])
    rolled.balances["Bea"]["chips"], rolled.escrows = 93_00, {"stakes:1": 5_00}
    found = [each.text for each in findings([shooter], rolled)]
    assert "stakes:1 still holds 5.00" in found
    assert any("spot='pass'" in each and "has not ended once" in each for each in found)


@pytest.mark.parametrize("movement", [STOOD, WON, RELEASED])
def test_a_standing_stake_that_was_counted_twice_is_found(shooter, rolled, movement):
    rolled.movements["Bea"][movement] += 1
    assert kinds(shooter, rolled) == {DOUBLED: 1}


def test_untrue_words_about_a_standing_stake_are_found(shooter, rolled):
    shooter.nets.add(("craps-2", "c1", "place-6", 6_00, 7_00))
    shooter.releases.append(Movement("refund", 5_00, "craps-3"))
    assert kinds(shooter, rolled) == {WRONG: 2}


def test_a_game_that_remembers_is_held_to_its_replay_if_it_has_no_oracle(monkeypatch):
    monkeypatch.delitem(ORACLES, "craps")
    bea, bet = Account("Bea", "craps"), {"type": "bet", "id": "c1", "round": "craps-1"}
    bea.enter(bet | {"spot": "place-6", "stake": "6.00"}).acknowledged = 1
    left = {Guest(1, "Bea"): Standing(6_00, {"bets": [[0, "c1", "place-6", 6_00]], "away": False})}
    played = [(1, "Bea", bet, {}), (None, None, {"type": "time_up"}, {})]
    released = [(1, "Bea", {"type": "released"}, {})]
    logs = {
        "craps-1": Log("craps-1", {}, "5e" * 32, played, Inheritance({}, {})),
        "craps-2": Log("craps-2", {}, "5e" * 32, released, Inheritance({}, left)),
    }
    bets = [{"spot": "place-6", "stake": "6.00"}]
    record = {"rules": "standard", "point": None, "bets": bets, "dice": [3, 4]}
    due = movements_due(bea, [bea], {"craps-1": record}, logs)
    stood = Movement(STANDING, 6_00, "craps-2")
    assert due == {Movement("stake", 6_00, "craps-1"): 1, stood: 1, RELEASED: 1}


HAND, SECRET = "holdem-1", "5e" * 32


class Evening:
    """Ana and Bea bring 20.00 each. Bea has the button and raises, Ana folds, and both leave."""

    def __init__(self):
        game = GAMES["holdem"]
        settings = game.settings.read({})
        self.accounts = {name: Account(name, game.name) for name in ("Ana", "Bea")}
        self.log = CashLog(game.name, settings.written(), [], {})
        self.stored = Stored(cash_logs={"holdem": self.log})
        self.state = RoundState.open(game, settings, HAND, bytes.fromhex(SECRET))
        for name in self.accounts:
            self.send(name, type="buy", amount="100.00")
            self.send(name, type="insert", amount="20.00")
        for seat, name in enumerate(self.accounts, 1):
            self.note(name, type="dealt_in", seat=seat, stack="20.00")
            self.state = self.state.dealing_in(Guest(seat, name), seat, 20_00)
        for name in self.accounts:
            self.send(name, type="seed", round=HAND, seed=name)
        self.send("Bea", type="act", round=HAND, turn=1, action="raise", amount="3.00")
        self.send("Ana", type="act", round=HAND, turn=2, action="fold")
        self.stored.records[HAND] = self.state.record()
        self.leave("Ana", "19.00", stake=[1_00])
        self.leave("Bea", "21.00", stake=[50, 2_50], refund=[2_00], payout=[2_00])

    def note(self, name, **body):
        self.log.moves.append((HAND, SECRET, name, body))

    def send(self, name, **command):
        account, game = self.accounts[name], self.state.game
        command["id"] = f"c{len(account.entries)}"
        account.enter(command).acknowledged = 1
        self.stored.commands[name][command["id"]] = 1
        if command["type"] != "buy":
            self.note(name, **command)
        if kind := game.commands.get(command["type"]):
            guest = next(each for each in self.state.seats if each.nickname == name)
            self.state, step = self.state.after(Attempt(guest, kind.read(command)))
            for owner, hole in step.private:
                self.hear(owner.nickname, **hole)

    def hear(self, name, **message):
        self.accounts[name].overheard.hear({"type": "you", "round": HAND} | message, name)

    def leave(self, name, stack, **in_the_hand):
        self.send(name, type="leave")
        self.note(name, type="unseated", amount=stack, cause="left")
        home = int(stack.replace(".", ""))
        apart = {"purchase": 98_00, "commission": 2_00, "insert": 20_00, "collect": home}
        moved = [Movement(kind, each, HAND) for kind, some in in_the_hand.items() for each in some]
        self.stored.movements[name].update([*moved, *starmap(Movement, apart.items())])
        self.stored.balances[name].update(purse=PURSE - 100_00, chips=78_00 + home)

    def found(self):
        return "\n".join(each.text for each in findings([*self.accounts.values()], self.stored))


@pytest.fixture
def evening():
    return Evening()


def test_a_sound_hand_passes(evening):
    assert evening.found() == ""


def test_a_lost_action_is_found(evening):
    """The clock folds in its place, so that the chips come to the same."""
    at, (*_, fold) = next((n, m) for n, m in enumerate(evening.log.moves) if m[3].get("turn") == 2)
    evening.log.moves[at] = HAND, SECRET, None, {"type": "time_up"}
    del evening.stored.commands["Ana"][fold["id"]]
    assert evening.found() == f"Ana: {fold} was acknowledged, but is not stored"


def test_cards_that_changed_after_they_were_told_are_found(evening):
    hand = evening.state.state
    evening.hear("Ana", cards=[*map(str, hand.hole(0))][::-1], salts=hand.salts(0))
    evening.hear("Bea", view={"board": [str(hand.hole(1)[0])]})
    assert "Ana was told" in evening.found()
    assert f"the board of {HAND} was told as" in evening.found()


def test_a_record_with_other_seals_is_found(evening):
    evening.stored.records[HAND]["seals"].reverse()
    assert f"seals in the record of {HAND}" in evening.found()


def test_a_folded_card_or_the_secret_is_found_in_any_field(evening):
    folded = evening.state.state.hole(0)[0]
    evening.hear("Bea", last={"round": HAND, "note": f"Ana had {folded}."}, more=[SECRET])
    assert evening.found().splitlines() == [
        f"Bea: Bea heard {word} in {HAND}" for word in (folded, SECRET)
    ]


def test_a_rake_is_found(evening):
    evening.stored.settlements[HAND] = 1
    assert evening.found() == f"the house had a part in {HAND}"


def test_a_stack_that_did_not_come_home_whole_is_found(evening):
    evening.stored.balances["Bea"].update(chips=-1, credit=1)
    assert "Bea: credit should be 0.00, not 0.01" in evening.found()
