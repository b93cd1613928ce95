"""A game that pays otherwise than its record says, with the ledger still in balance."""

from dataclasses import replace

import pytest

from accounts.audit_trail import Attribution
from cashier.models import Transfer
from casino.actions.audit import audit
from games.blackjack.croupier import BlackjackCroupier
from games.blackjack.rules import RULE_SETS, Action
from games.catalog import GAMES
from games.engine.game import Guest
from games.engine.payouts import WrongPayout, check_payouts
from games.live import metrics
from games.live.dealing.books import Books
from games.live.dealing.dealer import Dealer
from games.live.writer import thread as writer
from games.models import Round, Table
from games.voiding import void_round
from tests.games.cards.high_card import HighCard, deal, net
from tests.support.house import Worker, guest, set_floor

STAFF = Attribution(None, "It is stuck")


def swapped(returned):
    first, second = sorted(returned)
    assert returned[first] != returned[second]
    return {first: returned[second], second: returned[first]}


def one_more(returned):
    return {each: amount + 1 for each, amount in returned.items()}


def pay_wrongly(patch, game, change):
    def faulty(sound):
        def method(*arguments):
            step = sound(*arguments)
            if not step.result:
                return step
            return replace(step, result=replace(step.result, returned=change(step.result.returned)))

        return method

    for name in ("apply", "time_up"):
        patch.setattr(type(game), name, faulty(getattr(type(game), name)))


def at_roulette(ana, bo):
    """Their stakes are the same, so a swap leaves even the list of gains as it was."""
    table = Worker("wheel")
    table.do(ana, "bet", spot="red", stake="4", seed=table.seed_for_pocket(1))
    table.do(bo, "bet", spot="black", stake="10")
    table.do(ana, "withdraw", bet=table.do(ana, "bet", spot="5", stake="1")["id"])
    table.do(ana, "bet", spot="odd", stake="6")
    return table, table.round, table.tick


def at_blackjack(ana, bo):
    def ends_differently(chance):
        croupier = BlackjackCroupier.with_fresh_pack(RULE_SETS["classic"], chance)
        croupier = croupier.open_play({1: 10_00, 2: 10_00})
        while not croupier.is_done:
            asked = croupier.questions()[0]
            answer = Action.DECLINE if asked.is_insurance else Action.STAND
            croupier = croupier.take_answer(asked, answer)
        return len(set(croupier.nets().values())) == 2

    table = Worker("classic")
    table.do(ana, "sit", seat=2), table.do(bo, "sit", seat=1)  # not the order of their bets
    table.do(ana, "bet", stake="10", seed=table.seed_for(ends_differently))
    table.do(bo, "bet", stake="10")
    return table, table.round, table.tick


def at_high_card(ana, bo):
    set_floor({"slug": "high", "name": "High card", "game": "high-card"})
    table = Worker("high")
    table.do(ana, "bet", stake="10", seed=table.seed_for(lambda chance: net(1, deal(chance)) > 0))
    table.do(bo, "bet", stake="20")
    return table, table.round, table.tick


def at_slots(ana, bo):
    machine = Worker("orchard")
    machine.do(ana, "insert", amount="5")
    own = Round.objects.get(player=ana.player).pk
    play = machine.order(ana, "play", round=own)
    return machine, own, lambda: machine.commit(play)


@pytest.fixture
def players(house, monkeypatch):
    monkeypatch.setitem(GAMES, HighCard.name, HighCard())
    return guest("Ana"), guest("Bo")


def play_out(round_id, go_on, clock, seconds):
    for _ in range(5):
        clock.shift(seconds)
        go_on()
        if Round.objects.get(pk=round_id).finished_at:
            return
    raise AssertionError("the round does not end")


TABLES = (at_roulette, at_blackjack, at_high_card)
faults = pytest.mark.parametrize(
    ("sit_down", "change"),
    [*((each, change) for each in TABLES for change in (swapped, one_more)), (at_slots, one_more)],
)


@pytest.fixture
def game(players, sit_down, clock):
    """Its bets are down. Gives the table, the round, and what plays that to its end."""
    table, round_id, go_on = sit_down(*players)
    seconds = 0 if table.table.machine else 60
    return table, round_id, lambda: play_out(round_id, go_on, clock, seconds)


@faults
def test_it_is_not_booked_and_the_sound_game_is(game, change, monkeypatch):
    table, round_id, finish = game
    entries = Transfer.objects.count()
    with monkeypatch.context() as patch:
        pay_wrongly(patch, table.table.rules, change)
        with pytest.raises(WrongPayout):
            finish()
    assert (Transfer.objects.count(), Round.objects.get(pk=round_id).record) == (entries, None)
    table.cache = type(table.cache)()  # as the writer drops it after a failure
    finish()
    assert audit().first_difference is None


@faults
def test_the_audit_finds_one_that_was_booked(game, change, monkeypatch):
    table, round_id, finish = game
    with monkeypatch.context() as bug:
        pay_wrongly(bug, table.table.rules, change)
        with monkeypatch.context() as unchecked:
            unchecked.setattr("games.engine.rounds.check_payouts", lambda *arguments: None)
            unchecked.setattr(Books, "_check", lambda *arguments: None)
            finish()
        found = audit().first_difference
        assert found.startswith(f"{round_id}: ")
        assert "its record gives" in found
    assert audit().first_difference.startswith(f"{round_id}: ")  # also once the game is mended


def test_the_table_halts_and_staff_can_give_the_stakes_back(players, monkeypatch, clock, caplog):
    monkeypatch.setattr(writer.connection, "close", lambda: None)  # it is the test's own
    monkeypatch.setattr(metrics, "pulse", metrics.Pulse())
    desk, (ana, bo) = writer.Writer(publish=lambda news: None), players
    desk.work()
    table, round_id, _go_on = at_roulette(ana, bo)
    pay_wrongly(monkeypatch, table.table.rules, swapped)
    table.do(ana, "ready")
    desk.submit(table.order(bo, "ready"))
    desk.work()
    assert Table.objects.get(slug="wheel").fault == "WrongPayout"
    assert f"Player {ana.player.pk} netted -10.00, but its record gives 10.00." in caplog.text
    void_round(Round.objects.get(pk=round_id), STAFF)
    assert (ana.chips, bo.chips, audit().first_difference) == (98_00, 98_00, None)


def test_what_is_posted_is_held_against_the_record_too(players, monkeypatch, clock):
    _table, _round_id, go_on = at_roulette(*players)
    finish = Dealer._finish
    monkeypatch.setattr(
        Dealer, "_finish", lambda self, now, paid, *rest: finish(self, now, one_more(paid), *rest)
    )
    clock.shift(60)
    with pytest.raises(WrongPayout, match=r"netted 0\.02, but its record gives 0\.00"):
        go_on()


class TestAVoidedRound:
    @pytest.fixture
    def row(self, players):
        table = Worker("wheel")
        for player, stake in zip(players, ("3", "5"), strict=True):
            table.do(player, "bet", spot="red", stake=stake)
        return table.row

    def test_swapped_refunds_are_refused_and_found(self, row, monkeypatch):
        settle = Books.settle
        monkeypatch.setattr(
            Books,
            "settle",
            lambda self, funding, row, back, *rest: settle(
                self, funding, row, swapped(back), *rest
            ),
        )
        with pytest.raises(WrongPayout, match=r"netted 2\.00, but its record gives 0\.00"):
            void_round(row, STAFF)
        monkeypatch.setattr(Books, "_check", lambda *arguments: None)
        void_round(row, STAFF)
        assert "but the rules give 0.00" in audit().first_difference

    def test_it_gives_back_what_was_paid_in_whatever_the_game_says(self, row, players, monkeypatch):
        rules = type(row.table.rules)
        apply = rules.apply
        monkeypatch.setattr(rules, "apply", lambda *given: replace(apply(*given), staked=4_00))
        void_round(row, STAFF)
        assert [player.chips for player in players] == [98_00, 98_00]
        assert audit().first_difference is None


@pytest.mark.parametrize("says_whose", [True, False])
def test_nothing_is_paid_to_one_who_staked_nothing(says_whose):
    ana, bo = Guest(1, "Ana"), Guest(2, "Bo")
    with pytest.raises(WrongPayout, match=r"Player 2 netted 1\.00"):
        check_payouts({ana: 1_00, bo: 0}, {bo: 1_00}, [-1_00], [ana] if says_whose else None)


def test_a_game_that_does_not_say_whose_may_list_several_stakes_of_one_player():
    ana, bo = Guest(1, "Ana"), Guest(2, "Bo")
    stakes, recorded = {ana: 3_00, bo: 5_00}, [1_00, -5_00, -2_00]
    check_payouts(stakes, {ana: 2_00}, recorded, None)
    with pytest.raises(WrongPayout, match=r"netted -5\.00, but its record gives -6\.00"):
        check_payouts(stakes, {ana: 3_00}, recorded, None)
