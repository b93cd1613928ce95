"""The laptop sleeps, or has its clock changed, while guests play."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.audit_trail import Attribution
from accounts.doorkeeper import Doorkeeper
from accounts.login import PASSWORD_BACKEND
from accounts.models import Player
from casino.actions.audit import audit
from casino.actions.erasing import erase
from games.balance import balance_of
from games.cards.pack import Pack
from games.history.chart import chart_of
from games.history.fortune import fortune_of
from games.history.rounds import rounds_of
from games.last_orders import all_results_are_out, set_last_orders
from games.live import metrics
from games.live.dealing.seats import ATTENTION
from games.live.writer import halting, saving
from games.live.writer.jobs import Attend, Look, guest_of
from games.models import Round, Seat
from games.tables import raise_steps
from nights.house.hosting import clear_standings
from nights.house.standings import shared_standings
from tests.support.desk import Desk
from tests.support.house import Worker, guest, set_floor
from tests.support.server import roulette

HOUR, WEEKS = 3600, 3 * 7 * 24 * 3600
RED, BLACK = 1, 2
# How a sleep looks depends on the system.
sleeps = pytest.mark.parametrize("sleep", [Desk.sleep, Desk.set_clock])


@pytest.fixture
def table(desk):
    set_floor(roulette("t", betting_seconds=20, result_seconds=8))
    yield Worker("t")
    assert audit().first_difference is None


@pytest.fixture
def machine(desk):
    prizes = [{"combination": ["strawberry"], "amount": "3.00"}]
    design = {"cells": 1, "price": "1.00", "takings": "100.00", "mode": "fair", "prizes": prizes}
    set_floor({"slug": "m", "name": "M", "game": "slots", "play_seconds": 4, **design})
    yield Worker("m")
    assert audit().first_difference is None


@pytest.fixture
def ana(house):
    return guest("Ana")


def bet(desk, table, player, pocket=RED, stake="10"):
    order = table.order(player, "bet", spot="red", stake=stake, seed=table.seed_for_pocket(pocket))
    assert desk.errors(order) == [None]
    return table.round


def is_over(round_id):
    return lambda: Round.objects.get(pk=round_id).finished_at


def play_out(desk, table, player, pocket):
    played = bet(desk, table, player, pocket)
    assert desk.errors(table.order(player, "ready")) == [None]
    assert desk.seconds_until(lambda: table.round != played) == 8
    return played


def win_at(desk, machine, player):
    [own] = machine.table.rounds.unfinished().values_list("pk", flat=True)
    seed = machine.seed_for(lambda chance: chance.below(5) == 0, own)
    assert desk.errors(machine.order(player, "play", round=own, seed=seed)) == [None]


@sleeps
def test_no_turn_is_played_for_a_guest_while_the_host_sleeps(desk, ana, monkeypatch, sleep):
    monkeypatch.setattr(Pack, "shuffled", lambda pack, chance: Pack.parse("5C " * 30))
    monkeypatch.setattr(Pack, "cut", lambda pack, chance: pack)
    table = Worker("classic")
    assert desk.errors(table.order(ana, "bet", stake="10"), table.order(ana, "ready")) == [None] * 2
    desk.wait(10)
    before = table.snapshot(ana)
    sleep(desk, HOUR)
    desk.work()
    after = table.snapshot(ana)
    assert (after["phase"], after["turn"], after["you"]["seat"]) == ("playing", before["turn"], 1)
    assert after["clock"]["deadline"] - after["now"] == 1000 * before["clock"]["seconds"]
    stand = table.order(ana, "act", turn=after["turn"]["turn"], action="stand")
    assert desk.errors(stand) == [None]


@sleeps
def test_a_sleep_in_the_middle_of_a_batch_is_noticed(desk, table, ana, monkeypatch, sleep):
    save = saving.save
    with monkeypatch.context() as patch:
        patch.setattr(saving, "save", lambda tables: sleep(desk, HOUR) or save(tables))
        played = bet(desk, table, ana)
    desk.work()
    assert desk.seconds_until(is_over(played)) == 20


@sleeps
def test_seats_are_kept_through_a_sleep_where_no_clock_runs(desk, ana, sleep):
    table, players = Worker("classic"), [ana, *(guest(f"P{number}") for number in range(7))]
    assert desk.errors(*(table.order(each, "sit") for each in players[:7])) == [None] * 7
    desk.submit(Attend(table.table.pk, {guest_of(ana): timezone.now() + ATTENTION}))
    sleep(desk, HOUR)
    desk.wait(60)
    assert desk.errors(table.order(players[7], "sit")) == ["not_seated"]
    assert Seat.objects.count() == 7
    assert desk.seconds_until(lambda: not Seat.objects.exists()) <= 76  # if nobody comes back


@pytest.mark.parametrize("jump", [-2, -HOUR, -WEEKS])
def test_a_clock_put_back_leaves_a_round_the_time_that_it_had(desk, table, ana, jump):
    played = bet(desk, table, ana)
    desk.wait(12)
    desk.set_clock(jump)
    desk.work()
    told = desk.heard("clock")[-1]
    assert told["clock"]["deadline"] - told["now"] == 8000
    assert desk.seconds_until(is_over(played)) == 8


@pytest.mark.parametrize(("seconds", "late"), [(1.2, 0), (1.9, 1), (HOUR, 0)])
def test_a_short_pause_shows_as_a_late_deadline_and_a_sleep_does_not(
    desk, table, ana, django_capture_on_commit_callbacks, seconds, late
):
    before = metrics.registry.get_sample_value("casino_late_deadlines_total")
    played = bet(desk, table, ana)
    desk.wait(19)
    desk.sleep(seconds)
    with django_capture_on_commit_callbacks(execute=True):
        desk.work()
        assert desk.seconds_until(is_over(played)) == (20 if seconds == HOUR else 0)
    assert metrics.registry.get_sample_value("casino_late_deadlines_total") == before + late


def test_two_workers_do_not_both_move_a_deadline(desk, table, ana, clock, monkeypatch):
    played = bet(desk, table, ana)
    other = Desk(clock, monkeypatch)  # both now read its monotonic clock
    for _second in range(12):
        other.wait(1), desk.work()
    other.set_clock(-HOUR)
    for _turn in range(2):
        other.work(), desk.work()
    assert Round.objects.get(pk=played).deadline - timezone.now() == timedelta(seconds=8)


@pytest.mark.parametrize("jump", [-HOUR, HOUR])
def test_a_jump_neither_cuts_a_result_short_nor_leaves_it_up(desk, table, ana, jump):
    played = bet(desk, table, ana)
    desk.errors(table.order(ana, "ready"))
    desk.wait(3)
    desk.set_clock(jump)
    desk.news.clear()
    desk.submit(Look(table.table.pk, ana))
    desk.work()
    [(_look, shown)] = [each for news in desk.news for each in news.snapshots]
    assert shown["result"]["reveal_at"] - shown["now"] == 1800
    assert (shown["you"]["last"], shown["you"]["visit"]["net"]) == (None, "0.00")
    assert balance_of(ana.player.pk).held_back == (20_00 if jump < 0 else 0)
    raise_steps([table.table.pk])  # as another worker would, so that it is loaded again
    assert desk.seconds_until(lambda: table.round != played) == 5


@pytest.mark.parametrize("is_spinning", [False, True])
def test_play_goes_on_after_a_start_with_the_clock_put_back(
    desk, table, ana, clock, monkeypatch, is_spinning
):
    played = bet(desk, table, ana)
    if is_spinning:
        desk.errors(table.order(ana, "ready"))
    clock.shift(-HOUR)
    again = Desk(clock, monkeypatch)
    assert again.seconds_until(lambda: table.round != played) == (0 if is_spinning else 28)
    assert again.seconds_until(lambda: not Seat.objects.exists()) <= 135


def test_a_round_that_was_halted_through_a_jump_does_not_stall(desk, table, ana):
    played = bet(desk, table, ana)
    halting.halt(table.table.pk, ZeroDivisionError())
    desk.work()
    desk.set_clock(-HOUR)
    desk.wait(1)
    halting.resume(table.table)
    desk.work()
    assert desk.seconds_until(is_over(played)) == 20


def test_a_disk_that_is_always_slow_does_not_keep_a_round_from_ending(
    desk, table, ana, monkeypatch
):
    save = saving.save

    def slowly(tables):
        if wrote := save(tables):
            desk.sleep(3)
        return wrote

    monkeypatch.setattr(saving, "save", slowly)
    assert desk.seconds_until(is_over(bet(desk, table, ana))) <= 25


class TestAfterTheClockIsPutBack:
    """What was played before then bears times that are yet to come."""

    @pytest.mark.parametrize("jump", [-60, -HOUR])
    def test_results_that_were_shown_stay_shown(self, desk, table, ana, jump):
        won = [play_out(desk, table, ana, RED) for _round in range(2)]
        desk.set_clock(jump)
        desk.work()
        lost = play_out(desk, table, ana, BLACK)
        for _step in range(20):  # which takes the shorter jump through their times again
            desk.wait(3)
            assert balance_of(ana.player.pk).chips == 108_00
            assert [each.net for each in shared_standings()] == [10_00]
        history = rounds_of(ana.player.pk, timezone.now()).shares
        assert [share.round_id for share in history] == [lost, *reversed(won)]
        assert table.snapshot(ana)["you"]["last"]["round"] == lost
        set_last_orders(called=True)
        desk.wait(2)
        assert all_results_are_out()

    def test_a_new_result_is_still_held_back(self, desk, table, ana, client):
        play_out(desk, table, ana, RED)
        desk.set_clock(-HOUR)
        bet(desk, table, ana)
        desk.errors(table.order(ana, "ready"))
        assert (balance_of(ana.player.pk).chips, ana.chips) == (98_00, 118_00)
        client.force_login(ana.player.user, PASSWORD_BACKEND)
        assert client.get("/history/").text.count('href="/rounds/t-') == 1

    def test_the_visit_is_told_in_the_order_of_play(self, desk, table, ana):
        came_in, keeper = timezone.now(), Doorkeeper()
        play_out(desk, table, ana, BLACK)
        desk.set_clock(-HOUR)
        keeper.make_rounds()
        play_out(desk, table, ana, RED)
        ana.player.refresh_from_db()
        fortune = fortune_of(ana.player, timezone.now())
        assert [moment.chips for moment in fortune.moments] == [0, 98_00, 88_00, 98_00]
        assert fortune.first.at == came_in
        across = [int(x) for x in re.findall(r"H(-?\d+)", chart_of(fortune).line)]
        assert across == sorted(across)
        assert table.snapshot(ana)["you"]["visit"]["net"] == "0.00"

    def test_a_night_under_a_wrong_date_is_no_part_of_tonight(self, desk, table, ana):
        play_out(desk, table, ana, RED)
        desk.set_clock(-WEEKS)
        desk.work()
        play_out(desk, table, ana, BLACK)
        assert [each.net for each in shared_standings()] == [-10_00]

    def test_standings_that_were_cleared_start_from_there(self, desk, table, ana):
        play_out(desk, table, ana, RED)
        clear_standings(Attribution(None, "A trial"))
        desk.set_clock(-HOUR)
        desk.work()
        play_out(desk, table, ana, BLACK)
        assert [each.net for each in shared_standings()] == [-10_00]

    def test_a_machine_gives_its_player_their_open_round(self, desk, machine, ana):
        desk.errors(machine.order(ana, "insert", amount="5"))
        for _play in range(3):
            win_at(desk, machine, ana)
            desk.wait(4)
        desk.set_clock(-20)
        for _second in range(25):  # through the times of those three
            desk.wait(1)
            machine.cache.forget([machine.table.pk])
            assert machine.commit(Look(machine.table.pk, ana)).snapshots[0][1]["round"] == "m-4"
            assert balance_of(ana.player.pk).credit == 11_00

    def test_a_player_whose_round_is_over_can_be_erased(self, desk, table, ana):
        play_out(desk, table, ana, BLACK)
        desk.set_clock(-HOUR)
        erase(ana.player, Attribution(None, "Asked for it"))
        assert not Player.objects.filter(nickname="Ana").exists()

    def test_what_was_said_before_does_not_silence_a_guest(self, desk, table, ana):
        def say():
            order = table.order(ana, "say", text="Hello")
            return desk.errors(order)[0]

        assert [say() for _line in range(6)] == [None] * 5 + ["rate_limited"]
        desk.set_clock(-HOUR)
        assert say() is None
