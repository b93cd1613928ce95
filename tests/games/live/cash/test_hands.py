"""How a cash table begins its hands, and what it takes and refuses."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.protection import carry_on
from cashier.models import Transfer
from core.refusals import Refusal
from games.live.writer.cache import TableCache
from games.models import Move, Round, Share
from tests.support.cash import INSTANT, remind, stack_the_pack
from tests.support.house import guest, set_floor


def refusal(table, caller, kind, **fields):
    """Its code and message, once it is seen that nothing has moved."""
    before = Transfer.objects.count(), Move.objects.count(), table.fresh_table.step
    answer = table.ask(caller, kind, **fields)
    assert (Transfer.objects.count(), Move.objects.count(), table.fresh_table.step) == before
    return f"{answer['error']}: {answer['message']}"


def test_a_hand_starts_by_itself_with_a_second_stack_and_waits_without_one(poker):
    table, ana, ben = poker(), guest("Ana"), guest("Ben")
    table.do(ana, "insert", amount="50")
    table.do(ben, "sit")
    seen = table.snapshot(ana)
    assert (seen["round"], seen["phase"], seen["clock"]) == (None, "waiting", None)
    table.do(ben, "insert", amount="20")
    assert (table.snapshot(ana)["phase"], table.lined_up) == ("betting", ["Ana", "Ben"])
    table.players = [ana, ben]
    table.deal()
    table.do(ben, "sit_out")
    table.act("fold")
    table.run_the_clock()
    assert (table.round, table.stacks, len(table.events("waiting"))) == (None, [50_50, 19_50], 1)
    assert table.events("totals")[-1]["phase"] == "waiting"


def test_a_newcomer_is_in_the_next_hand_and_the_big_blind_moves_on(poker):
    table, cai = poker("50", "50"), guest("Cai")
    table.begin()
    table.do(cai, "insert", amount="30")
    table.players.append(cai)
    table.deal()
    you = table.you(cai)
    assert (you["in_hand"], you["position"], "cards" in you) == (False, None, False)
    table.act("fold")
    table.run_the_clock()
    assert table.lined_up == ["Ana", "Ben", "Cai"]
    table.deal()
    table.act("fold", "fold")
    assert Share.objects.filter(player=cai.player).values_list("staked", "net").get() == (0, 0)
    table.do(cai, "sit_out")
    table.deal()
    table.deal()
    big = [each["player"] for each in table.events("blind") if each["blind"] == "big"]
    assert big == ["Ana", "Ben", "Ana"]


def test_the_deal_comes_with_the_last_seed_of_those_dealt_in(poker):
    table, cai, dee = poker("50", "50"), guest("Cai"), guest("Dee")
    ana, ben = table.players
    table.do(cai, "sit")
    table.begin()
    assert refusal(table, dee, "seed", seed="x").startswith("not_seated")
    table.do(cai, "seed", seed="seated")
    table.do(ana, "seed", seed="first")
    assert "no more seeds" in refusal(table, ana, "seed", seed="again")
    assert (table.you(ana)["seeded"], table.pot) == (True, 0)
    table.do(ben, "seed", seed="last")
    assert table.pot == 1_50
    table.act("fold")
    assert table.row.record["seeds"] == ["seated", "first", "last"]
    assert Share.objects.count() == 2


def test_it_waits_two_seconds_for_a_seed_and_a_late_one_changes_nothing(poker, clock):
    table = poker("50", "50")
    table.begin()
    table.wait_until(timezone.now() + timedelta(seconds=2) - INSTANT)
    assert table.pot == 0
    clock.shift(INSTANT)
    assert table.ask(table.players[0], "seed", seed="late")["error"] == "illegal_action"
    assert table.pot == 1_50
    table.act("fold")
    assert table.row.record["seeds"] == []


def test_seats(poker):
    table, cai, dee = poker("50", "50", seats=3), guest("Cai"), guest("Dee")
    ana = table.players[0]
    assert "from 1 to 3" in refusal(table, cai, "sit", seat=4)
    assert "That seat is taken" in refusal(table, cai, "sit", seat=1)
    for kind in ("sit_out", "sit_in"):
        assert refusal(table, cai, kind).startswith("not_seated")
    table.do(ana, "sit", seat=3)
    table.deal()
    assert "keeps you at your seat" in refusal(table, ana, "sit", seat=1)
    table.do(cai, "sit")
    table.wait(minutes=4)  # after which a seat at blackjack could be taken over
    assert table.seated == ["Cai", "Ben", "Ana"]
    assert "The table is full" in refusal(table, dee, "sit")
    assert "The table is full" in refusal(table, dee, "insert", amount="50")


def test_with_fewer_seats_those_seated_stay_and_no_more_come(three):
    (ana, ben, _cai), dee = three.players, guest("Dee")
    three.change(seats=2)
    three.do(ana, "leave")
    assert "The table is full" in refusal(three, dee, "sit")
    three.begin()
    assert three.lined_up == ["Ben", "Cai"]
    three.deal()
    three.act("fold")
    three.do(ben, "leave")
    three.run_the_clock()
    three.do(dee, "sit")
    assert three.seated == ["Dee", "Cai"]


def test_a_buy_in_and_a_top_up_keep_to_the_limits(poker):
    table, ana, ben = poker(min_buy_in="20", max_buy_in="60"), guest("Ana"), guest("Ben", "30")
    for amount in ("19.99", "60.01"):
        said = refusal(table, ana, "insert", amount=amount)
        assert said == "outside_limits: The buy-in here is from 20.00 to 60.00."
    for amount in ("0", "-20", "20.001", "lots"):
        with pytest.raises(Refusal) as unread:
            table.order(ana, "insert", amount=amount)
        assert unread.value.code == "invalid_stake"
    assert "you have 29.40" in refusal(table, ben, "insert", amount="30")
    assert table.seated == []
    assert table.do(ana, "insert", amount="20")["credit"] == "20.00"
    table.do(ana, "insert", amount="0.01")
    assert "by 39.99 at most" in refusal(table, ana, "insert", amount="40")
    table.do(ana, "insert", amount="39.99")
    assert "yours is there" in refusal(table, ana, "insert", amount="0.01")
    assert (ana.chips, table.stack_of(ana)) == (38_00, 60_00)


def test_no_top_up_in_a_hand_and_a_lost_stack_takes_a_whole_buy_in(two):
    ana, ben = two.players
    two.change(min_buy_in="20")
    two.deal()
    assert "once this hand is over" in refusal(two, ben, "insert", amount="1")
    two.act("raise 50", "call")
    two.run_the_clock()
    assert (two.round, two.seated) == (None, ["Ana", "Ben"])
    assert "from 20.00" in refusal(two, ben, "insert", amount="1")
    two.do(ana, "insert", amount="1")
    two.do(ben, "insert", amount="20")
    assert [each.stack for each in two.hand.entrants] == [20_00, 101_00]


def test_a_wrong_action_is_refused_with_its_cause(three):
    (ana, ben, cai), dee = three.players, guest("Dee")
    three.begin()
    assert "not your turn" in refusal(three, ben, "act", turn=1, action="call")
    three.deal()
    three.act("raise 3")
    for caller, fields, cause in [
        (ana, {}, "It is not your turn."),
        (dee, {}, "It is not your turn."),
        (cai, {"turn": 1}, "That turn is over."),
        (cai, {"turn": 3}, "That turn is over."),
        (cai, {"action": "check"}, "it costs 2.50 to call"),
        (cai, {"action": "raise", "amount": "4.99"}, "too small: the least is 5.00"),
        (cai, {"action": "raise", "amount": "50.01"}, "all in is 50.00"),
        (cai, {"action": "raise"}, "from 5.00 to 50.00"),
        (cai, {"amount": "3"}, "Only a raise names an amount."),
        (cai, {"action": "hit"}, "is no action here"),
    ]:
        said = refusal(three, caller, "act", **{"turn": 2, "action": "call", **fields})
        assert said.startswith("illegal_action")
        assert cause in said
    stale = {"round": "poker-0", "turn": 2, "action": "call"}
    assert refusal(three, cai, "act", **stale).startswith("round_closed")
    assert (three.stacks, three.hand.turn) == ([49_00, 47_00, 49_50], 2)


def test_a_command_sent_twice_is_done_once(two):
    ana, ben = two.players
    top_up = two.order(ana, "insert", amount="10")
    assert [each["type"] for each in two.answers(top_up, top_up)] == ["ack", "ack"]
    two.deal()
    tap, second_tap = (two.order(ben, "act", turn=1, action="raise", amount="3") for _ in "12")
    answers = two.answers(tap, tap, second_tap)
    two.restart()
    answers += two.answers(top_up, tap)
    assert [each.get("error") for each in answers] == [None, None, "illegal_action", None, None]
    assert two.stacks == [59_00, 47_00]
    two.act("fold")
    leave = two.order(ana, "leave")
    two.answers(leave)
    two.do(ana, "sit")
    two.answers(leave)
    assert not two.you(ana)["leaving"]


def test_the_clock_checks_or_folds_and_sits_the_player_out(three):
    ana, ben, _cai = three.players
    three.deal()
    three.run_the_clock()
    three.act("call")
    three.run_the_clock()
    chosen = [(each["action"], each["by_clock"]) for each in three.events("choice")]
    assert chosen == [("fold", True), ("call", False), ("check", True)]
    assert [three.you(each)["sitting_out"] for each in three.players] == ["clock", "clock", None]
    three.act("check")
    assert three.snapshot(ana)["clock"]["seconds"] == 5.25
    three.do(ana, "sit_in")
    assert three.snapshot(ana)["clock"]["seconds"] == 5.25
    three.cache = TableCache()
    three.act("check", "check")
    assert three.snapshot(ana)["clock"]["seconds"] == 25.25
    three.act("raise 1", "fold")
    assert three.you(ben)["timed_out"]
    three.run_the_clock()
    assert sorted(three.lined_up) == ["Ana", "Cai"]


def test_a_late_action_is_late(two, clock):
    two.deal()
    clock.move_to(two.row.deadline)
    assert two.ask(two.players[1], "act", turn=1, action="call")["error"] == "round_closed"
    assert two.stacks == [50_50, 49_50]


def test_a_reminder_waits_for_the_next_hand_and_then_for_its_answer(two):
    ben = two.players[1]
    two.begin()
    remind(ben)
    two.do(ben, "seed", seed="his")
    two.deal()
    two.act("raise 3", "fold")
    two.run_the_clock()
    assert (two.round, two.you(ben)["sitting_out"]) == (None, "reminder")
    assert refusal(two, ben, "sit_in").startswith("reminder_due")
    ben.player.refresh_from_db()
    carry_on(ben.player)
    two.do(ben, "sit_in")
    assert two.lined_up == ["Ben", "Ana"]


def test_new_settings_wait_for_a_hand_that_is_dealt_and_void_one_that_is_not(two):
    two.begin()
    two.change(big_blind="2")
    two.tick()
    assert Round.objects.get(pk="poker-1").void_reason == "The table's settings changed."
    two.deal()
    two.change(big_blind="4")
    two.act("call")
    assert (two.pot, two.snapshot(two.players[0])["settings"]["big_blind"]) == (4_00, "2.00")
    two.act("raise 4", "fold")
    two.run_the_clock()
    two.deal()
    assert two.pot == 4_50


def test_a_cold_cache_gives_the_same_snapshot_at_every_step(three):
    ana, ben, cai = three.players
    for step in (
        three.tick,
        three.begin,
        lambda: three.do(ana, "seed", seed="hers"),
        three.deal,
        lambda: three.act("raise 3"),
        lambda: three.do(ben, "leave"),
        three.run_the_clock,
        lambda: three.act("call", "raise 47"),
        lambda: three.act("call"),
        lambda: three.wait_until(three.row.reveal_at),
        lambda: three.do(cai, "sit_in"),
        three.run_the_clock,
    ):
        step()
        warm = three.snapshots(ana, ben)
        kept, three.cache = three.cache, TableCache()
        assert three.snapshots(ana, ben) == warm
        three.cache = kept


def test_what_is_won_beyond_the_largest_amount_goes_into_chips(poker, monkeypatch):
    set_floor(starting_purse="1000000000")
    stack_the_pack(monkeypatch, "AS AD", "KS KD")
    table = poker("600000000", "600000001", buys="900000000", max_buy_in="700000000")
    ana, _ben = table.players
    before = ana.chips
    table.deal()
    table.act("raise 600000000", "call")
    table.run_the_clock()
    assert (table.stack_of(ana), ana.chips - before) == (1_000_000_000_00, 200_000_000_00)
    table.deal()
    table.act("call")
    assert table.row.record["stacks"] == ["1.00", "1000000000.00"]
