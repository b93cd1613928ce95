"""A hand through a restart, a sleep and a change of the clock."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Table
from tests.support.desk import Desk
from tests.support.house import guest

HOUR = 3600


@pytest.fixture
def desk(two, clock, monkeypatch):
    """Looks after this table alone, since a second of the whole floor costs several times more."""
    steps = Table.objects.filter(pk=two.table.pk).values_list("pk", "step")
    monkeypatch.setattr("games.live.writer.scheduler._STEPS.rows", steps.all)
    two.change(turn_seconds=10)
    return lambda: Desk(clock, monkeypatch)


def test_after_a_restart_the_hand_goes_on_with_its_cards_and_a_fresh_clock(two, clock):
    ben = two.players[1]
    two.deal()
    before = two.snapshot(ben)
    clock.shift(HOUR)
    two.restart()
    after = two.snapshot(ben)
    assert (after["view"], after["you"]) == (before["view"], before["you"])
    assert two.row.deadline - timezone.now() == timedelta(seconds=26.2)


def test_stacks_that_were_left_overnight_go_home_and_are_not_dealt_in(two, clock):
    two.deal()
    two.act("fold")
    clock.shift(10 * HOUR)
    two.restart()
    assert (two.round, [each.chips for each in two.players]) == (None, [980_50, 979_50])


@pytest.mark.parametrize(
    ("upset", "seconds"), [(Desk.sleep, HOUR), (Desk.set_clock, HOUR), (Desk.set_clock, -HOUR)]
)
def test_nobody_loses_a_turn_or_a_seat_to_it(two, desk, upset, seconds):
    two.deal()
    desk = desk()
    upset(desk, seconds)
    desk.work()
    assert desk.seconds_until(lambda: desk.heard("choice")) == 12
    assert two.seated == ["Ana", "Ben"]


def test_a_stack_goes_home_at_its_reveal_though_the_clock_is_put_back(two, desk):
    ana = two.players[0]
    two.deal()
    two.act("raise 50", "call")
    two.do(ana, "leave")
    showing, desk = two.row.reveal_at - timezone.now(), desk()
    desk.set_clock(-HOUR)
    assert 0 <= desk.seconds_until(lambda: ana.chips == 1030_00) - showing.total_seconds() < 1


@pytest.mark.parametrize(
    "commands", [[("sit_in", {}), ("sit_out", {})], [("insert", {"amount": "0.01"})]]
)
def test_ten_idle_minutes_cannot_be_renewed(poker, commands):
    table, cai = poker(), guest("Cai")
    table.do(cai, "sit")
    table.do(cai, "sit_out")
    if commands[0][0] == "insert":
        table.do(cai, "insert", amount="5")
    table.wait(minutes=9)
    for kind, fields in commands:
        table.do(cai, kind, **fields)
    table.wait(minutes=1)
    assert table.seated == []
