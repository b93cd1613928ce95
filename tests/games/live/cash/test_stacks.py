"""Whatever takes a stack from the table, and what is read of it from the database."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts import door, excluding, protection
from accounts.models import Player
from cashier.limits import afresh_at, limits_today, set_limit
from cashier.models import Account, Limit
from casino.actions.audit import audit
from casino.actions.erasing import erase
from core.refusals import Refusal
from games import audit as rounds_audit
from games import log
from games.at_stake import at_stake_for, awaits_a_result
from games.balance import balance_of
from games.last_orders import all_results_are_out, set_last_orders
from games.live.writer import halting
from games.live.writer.jobs import Attend, guest_of
from games.models import Event, Move, Round
from games.tables import leave_cash_table
from games.voiding import void_open_rounds, void_round
from tests.support.cash import INSTANT, CashTable, remind
from tests.support.house import Worker, guest
from tests.support.nights import HOST


def exclude(table, caller):
    excluding.exclude(caller.player, "cheat", None, HOST)
    door.make_rounds()


def find_idle(table, caller):
    Player.objects.filter(pk=caller.player.pk).update(last_seen=timezone.now() - timedelta(days=1))
    door.make_rounds(timezone.now())


WAYS_OF_LEAVING = {
    "leave": lambda table, caller: table.do(caller, "leave"),
    "leaving the casino": lambda table, caller: door.leave(caller.player),
    "an exclusion": exclude,
    "a break": lambda table, caller: protection.take_a_break(caller.player, timedelta(days=1)),
    "the door's idle check-out": find_idle,
    "the cashier": lambda table, caller: leave_cash_table(caller.player.pk, table.table),
    "erasing": lambda table, caller: erase(caller.player, HOST),
    "a closed table": lambda table, caller: table.change(is_open=False),
    "last orders": lambda table, caller: set_last_orders(called=True),
}


def goes_home_at_the_reveal(table, caller, stack):
    before = caller.chips
    table.wait_until(table.row.reveal_at - INSTANT)
    assert (caller.chips, table.stack_of(caller)) == (before, stack)
    assert table.cache.wakes[table.table.pk] <= table.row.reveal_at
    table.wait_until(table.row.reveal_at)
    assert (caller.chips, table.stack_of(caller)) == (before + stack, 0)
    assert not table.table.seats.filter(player=caller.player).exists()


@pytest.mark.parametrize("leave", WAYS_OF_LEAVING.values(), ids=WAYS_OF_LEAVING)
def test_a_stack_goes_home_at_once_or_else_with_the_reveal_of_its_hand(two, leave):
    ana, cai = two.players[0], guest("Cai")
    two.deal()
    two.act("call", "raise 50")
    two.do(cai, "insert", amount="20")
    for caller in (ana, cai):
        leave(two, caller)
    two.share()
    assert (cai.chips, two.stack_of(cai), len(two.seated)) == (98_00, 0, 2)
    assert (ana.chips, two.pot) == (930_00, 51_00)
    two.act("call")
    goes_home_at_the_reveal(two, ana, 100_00)
    assert [amount for amount, _cause in two.unseatings(ana)] == ["100.00"]


@pytest.mark.parametrize("way", ["leave", "leaving the casino", "the cashier"])
def test_it_waits_too_while_the_board_is_being_shown(two, way):
    ana, ben = two.players
    two.deal()
    two.act("raise 50", "call")
    for caller in (ana, ben):
        WAYS_OF_LEAVING[way](two, caller)
    assert (ana.chips, two.seated) == (930_00, ["Ana", "Ben"])
    goes_home_at_the_reveal(two, ana, 100_00)
    assert (two.seated, two.unseatings(ben)) == ([], [("0.00", "left")])


def test_even_at_a_halted_table(two):
    ana, cai = two.players[0], guest("Cai")
    two.deal()
    two.do(cai, "insert", amount="20")
    two.act("raise 50", "call")
    halting.halt(two.table.pk, RuntimeError())
    for caller in (ana, cai):
        two.do(caller, "leave")
    assert cai.chips == 98_00
    goes_home_at_the_reveal(two, ana, 100_00)


def test_one_who_leaves_before_the_deal_is_in_it_with_short_turns(two):
    ben = two.players[1]
    two.begin()
    door.leave(ben.player)
    two.deal()
    assert two.row.deadline - timezone.now() == timedelta(seconds=6.2)
    two.run_the_clock()
    goes_home_at_the_reveal(two, ben, 49_50)
    door.enter(ben.player)
    assert two.you(ben)["unseated"] == {"amount": "49.50", "cause": "left"}
    two.do(ben, "sit")
    assert "unseated" not in two.you(ben)


@pytest.mark.parametrize("kind", ["sit", "sit_in"])
def test_one_who_comes_back_in_time_stays(two, kind):
    ana = two.players[0]
    two.deal()
    leave_cash_table(ana.player.pk, two.table)
    assert two.you(ana)["leaving"]
    two.do(ana, kind)
    two.act("call")
    assert two.snapshot(ana)["clock"]["seconds"] == 25.25
    two.act("raise 2", "fold")
    two.run_the_clock()
    assert two.lined_up == ["Ben", "Ana"]


@pytest.mark.parametrize("way", ["a closed table", "last orders"])
def test_closing_voids_a_hand_that_is_not_dealt_and_takes_no_more_chips(two, way):
    ana = two.players[0]
    two.begin()
    WAYS_OF_LEAVING[way](two, ana)
    two.run_the_clock()
    assert (two.events("blind"), two.unseatings(ana)) == ([], [("50.00", "closing")])
    assert two.ask(ana, "insert", amount="50")["error"] == "round_closed"
    assert two.snapshot(ana)["phase"] == "closed"


def test_last_orders_wait_for_a_hand_to_be_shown(two):
    two.deal()
    set_last_orders(called=True)
    two.act("raise 50", "call")
    for slug in Round.objects.unfinished().values_list("table__slug", flat=True):
        Worker(slug)
    assert not all_results_are_out()
    two.wait_until(two.row.reveal_at)
    assert all_results_are_out()


def test_ten_minutes_of_sitting_out_or_of_a_quiet_page(poker):
    table, began = poker("50", "50"), timezone.now()
    (ana, ben), cai = table.players, guest("Cai")
    table.do(ben, "sit_in")
    table.do(cai, "sit")
    table.wait_until(began + timedelta(minutes=10) - INSTANT)
    watched_until = timezone.now() + timedelta(seconds=15)
    table.commit(Attend(table.table.pk, {guest_of(c): watched_until for c in (ana, ben, cai)}))
    assert table.seated == ["Ana", "Ben", "Cai"]
    table.wait_until(table.cache.wakes[table.table.pk])
    assert (table.seated, table.unseatings(ana)) == (["Ben"], [("50.00", "idle")])
    table.wait_until(watched_until + timedelta(minutes=10) - INSTANT)
    assert table.seated == ["Ben"]
    table.wait_until(table.cache.wakes[table.table.pk])
    assert (table.seated, ana.chips, ben.chips) == ([], 980_00, 980_00)


def test_whoever_loses_a_long_hand_still_has_time_to_buy_in_again(two):
    two.change(turn_seconds=400)
    two.deal()
    for action in ("raise 50", "call"):
        two.wait(seconds=350)
        two.act(action)
    two.wait(minutes=9)
    assert two.seated == ["Ana", "Ben"]


def test_an_erased_nickname_lingers_nowhere(two):
    ana, ben = two.players
    two.share()
    two.deal()
    two.act("call", "raise 50")
    erase(ana.player, HOST)
    two.heard.clear()
    seen = [two.snapshot(ben), two.snapshot(ben)]
    two.act("call")
    seen += [two.snapshot(ben), two.snapshot(ben), two.row.headline, two.row.record]
    assert two.events("settled")[0]["winners"] == [{"player": f"#{ana.player.pk}", "net": "50.00"}]
    erase(ben.player, HOST)  # while the result is on show
    seen += [each for each in two.heard if each["to"] != ana.player.pk]
    assert "Ana" not in str(seen)
    cai = guest("Cai")
    stored = [*Event.objects.values_list("text"), *Move.objects.values_list("body")]
    later = str([two.snapshot(cai), two.snapshot(cai), stored])
    assert "Ana" not in later
    assert "Ben" not in later


class TestVoids:
    def check_void(self, table, stacks):
        (voided,) = table.events("voided")
        record = Round.objects.get(pk=voided["round"]).record
        assert (table.stacks, table.pot, "secret" in voided) == (stacks, 0, False)
        assert not record.keys() & {"secret", "holes", "board", "actions"}
        assert (record["void"], record["salts"], record["net"]) == (True, {}, ["0.00"] * 3)

    @pytest.fixture
    def on_the_flop(self, three):
        three.deal()
        three.act("raise 3", "fold", "call", "raise 47")
        return three

    def test_staff_void_a_hand_before_its_deal_but_not_one_that_goes_on(self, three):
        three.begin()
        order = three.lined_up
        void_round(three.row, HOST)
        three.tick()
        self.check_void(three, [50_00] * 3)
        assert three.lined_up == order
        three.deal()
        with pytest.raises(Refusal, match="so it stands"):
            void_round(three.row, HOST)

    def test_after_a_restore(self, on_the_flop):
        void_open_rounds(HOST)
        last = on_the_flop.you(on_the_flop.players[2])["last"]
        self.check_void(on_the_flop, [50_00] * 3)
        assert (last["void"], last["staked"], last["net"]) == (True, "0.50", "0.00")

    def test_at_a_halted_table_where_one_who_has_left_then_gets_it_all(self, on_the_flop):
        table, (ana, _ben, cai) = on_the_flop, on_the_flop.players
        halting.halt(table.table.pk, RuntimeError())
        door.leave(ana.player)
        table.do(cai, "leave")
        table.wait(minutes=1)
        assert table.stacks == [0, 47_00, 49_50]
        void_round(table.row, HOST)
        table.tick()
        self.check_void(table, [0, 50_00, 0])
        assert (ana.chips, cai.chips, table.seated) == (980_00, 980_00, ["Ben"])

    def test_resuming_instead_keeps_the_cards_and_the_stacks(self, on_the_flop):
        table, ben = on_the_flop, on_the_flop.players[1]
        before = table.snapshot(ben)
        halting.halt(table.table.pk, RuntimeError())
        assert table.ask(ben, "act", turn=5, action="call")["error"] == "round_closed"
        assert table.ask(ben, "insert", amount="1")["error"] == "round_closed"
        table.wait(minutes=20)
        halting.resume(table.table)
        after = table.snapshot(ben)
        assert [after[part] for part in ("view", "you", "turn")] == [
            before[part] for part in ("view", "you", "turn")
        ]
        table.act("fold")
        table.run_the_clock()
        assert (table.stacks, len(table.lined_up)) == ([53_50, 47_00, 49_50], 3)


class TestLimits:
    def limit(self, caller, amount):
        set_limit(caller.player.pk, Limit.Kind.LOSSES, amount)

    def bet(self, caller, stake):
        return Worker("wheel").ask(caller, "bet", spot="red", stake=stake).get("message", "")

    def test_it_caps_what_is_brought_to_all_tables_together(self, poker):
        table, other = poker("50"), poker(slug="other")
        self.limit(ana := table.players[0], 70_00)
        said = other.ask(ana, "insert", amount="20.01")["message"]
        assert "leaves 20.00, since you could still lose the 50.00 in your stack" in said
        other.do(ana, "insert", amount="15")
        assert "leaves 5.00" in self.bet(ana, "6")
        assert not self.bet(ana, "5")
        assert table.ask(ana, "insert", amount="0.01")["error"] == "outside_limits"
        other.do(ana, "leave")
        table.do(ana, "insert", amount="15")

    def test_it_never_cuts_into_a_hand_and_counts_what_was_lost(self, two):
        ben = two.players[1]
        self.limit(ben, 60_00)
        two.deal()
        two.act("raise 10", "raise 20")
        assert "leaves 10.00" in self.bet(ben, "11")
        self.limit(ben, 1_00)
        assert two.snapshot(ben)["turn"]["legal"] == ["fold", "call", "raise"]
        two.act("raise 50", "call")
        two.run_the_clock()
        assert "leaves 0.00" in two.ask(ben, "insert", amount="1")["message"]

    def test_a_loss_counts_after_leaving_and_until_the_day_ends_but_a_stack_goes_on(self, two):
        ana, ben = two.players
        for each in two.players:
            self.limit(each, 60_00)
        tomorrow = afresh_at(timezone.localdate())
        two.deal()
        two.act("raise 30", "call", *["check"] * 6)
        two.do(ben, "leave")
        two.run_the_clock()
        assert "leaves 30.00" in self.bet(ben, "31")
        assert "leaves 10.00" in self.bet(ana, "11")
        two.clock.move_to(tomorrow)
        two.snapshot(ana)
        assert "leaves 60.00" in two.ask(ben, "insert", amount="61")["message"]
        assert two.stack_of(ana) == 80_00
        assert "leaves 0.00" in self.bet(ana, "1")


def test_no_balance_tells_the_winner_of_an_all_in_from_the_loser(two):
    def shown(caller):
        pk = caller.player.pk
        held = balance_of(pk)
        used = limits_today(pk, held.held_back)[Limit.Kind.LOSSES].used
        return held.chips, held.credit, sum(each.amount for each in at_stake_for(pk)), used

    for each in two.players:
        set_limit(each.player.pk, Limit.Kind.LOSSES, 500_00)
    two.deal()
    two.act("raise 50")
    assert [*map(shown, two.players)] == [(930_00, 49_00, 1_00, 1_00), (930_00, 0, 50_00, 50_00)]
    assert all(awaits_a_result(each.player.pk) for each in two.players)
    two.act("call")
    for each in two.players:
        leave_cash_table(each.player.pk, two.table)
    two.wait_until(two.row.reveal_at - INSTANT)
    assert [*map(shown, two.players)] == [(930_00, 0, 50_00, 50_00)] * 2
    assert [two.you(each)["visit"]["net"] for each in two.players] == ["0.00", "0.00"]
    two.wait_until(two.row.reveal_at)
    assert [*map(shown, two.players)] == [(1030_00, 0, 0, -50_00), (930_00, 0, 0, 50_00)]


def test_two_workers_tell_their_sockets_the_same_and_deal_once(three):
    ana, ben, _cai = three.players
    other = Worker("poker")
    three.heard.clear()
    three.begin()
    three.clock.move_to(three.row.deadline)
    other.tick()
    other.do(ben, "act", turn=1, action="raise", amount="50")
    three.act("fold")
    other.do(ana, "act", turn=3, action="call")
    three.tick()
    here, there = ([each for each in worker.heard if "now" in each] for worker in (three, other))
    assert here == there
    holes = [each["to"] for each in here if each["type"] == "hole"]
    assert sorted(holes) == [each.player.pk for each in three.players]
    assert three.snapshot(ana) == other.snapshot(ana)


def test_one_whom_a_reminder_sits_out_hears_of_it_from_another_worker(two):
    ana, ben = two.players
    two.do(ana, "sit_in")
    other = Worker("poker")
    other.heard.clear()
    remind(ana)
    two.do(ben, "sit_in")
    other.tick()
    told = [each["sitting_out"] for each in other.events("you") if each["to"] == ana.player.pk]
    assert told == ["reminder"]


def test_the_audit_finds_what_has_been_tampered_with(house, clock):
    table = CashTable(clock, "50", "50")
    table.deal()
    table.act("fold")
    table.run_the_clock()
    table.deal()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        for name in ("games_round", "games_move"):
            on = f"ON {name}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER {name}_no_update {on}")
    over, ana = Round.objects.filter(pk="poker-1"), table.players[0].player
    record, hers = over.get().record, Move.objects.filter(body__type=log.DEALT_IN, player=ana)
    richer = {"type": log.DEALT_IN, "seat": 1, "stack": "60.00"}
    stack = Account.objects.filter(name=table.table.funding.player(ana.pk))
    for rows, field, value, found in [
        (over, "secret", "00" * 32, "poker-1: Its secret does not match"),
        (Round.objects.filter(pk="poker-2"), "secret", "00" * 32, "poker-2: Its secret"),
        (over, "record", record | {"seals": record["seals"][::-1]}, "poker-1: commitment is"),
        (over, "record", record | {"stacks": ["60.00"] * 2}, "poker-1: Its record is not"),
        (hers.filter(round="poker-1"), "body", richer, "poker-1: Its record is not"),
        (hers.filter(round="poker-2"), "body", richer, "of 50.00, but its moves give 59.50"),
        (stack, "balance", 60_00, "is 60.00, but the ledger makes it 50.00"),
    ]:
        honest = rows.values_list(field, flat=True).get()
        rows.update(**{field: value})
        assert found in audit().first_difference
        rows.update(**{field: honest})
    assert audit().first_difference is None
    table.table.seats.filter(player=ana).delete()
    assert "has a stack of 50.00, but no seat" in next(rounds_audit.differences())
