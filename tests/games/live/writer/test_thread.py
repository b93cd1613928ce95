from datetime import timedelta

import pytest
from django.db import IntegrityError, OperationalError

from casino.actions.audit import audit
from games.live.writer import batch, halting, saving
from games.live.writer import thread as writer
from games.live.writer.thread import Writer
from games.models import Round, Table
from games.roulette.game import Roulette
from tests.support.back_office import do
from tests.support.house import Worker, guest, set_floor
from tests.support.server import roulette


def break_the_game(patch, method, error=ZeroDivisionError, when=lambda *arguments: True):
    sound = getattr(Roulette, method)

    def faulty(game, *arguments):
        if when(*arguments):
            raise error
        return sound(game, *arguments)

    patch.setattr(Roulette, method, faulty)


def on_thirteen(state, attempt, chance):
    return attempt.play.spot == "13"


def test_a_long_wait_for_the_lock_times_nobody_out(desk, monkeypatch, clock):
    set_floor(roulette("other", betting_seconds=20))
    table, other, ana, lock = Worker("wheel"), Worker("other"), guest("Ana"), batch.lock_tables
    first = [each.order(ana, "bet", spot="red", stake="1") for each in (table, other)]
    assert desk.errors(*first) == [None, None]
    in_time, next_door = (each.order(ana, "bet", spot="odd", stake="1") for each in (table, other))

    def slowly(*arguments):
        clock.shift(timedelta(minutes=1))
        return lock(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(batch, "lock_tables", slowly)
        assert desk.errors(in_time) == [None]
    assert desk.errors(next_door) == [None]


def test_a_halted_table_is_shown_even_when_its_view_is_what_fails(desk, monkeypatch):
    table, ana = Worker("wheel"), guest("Ana")
    break_the_game(monkeypatch, "view")
    halting.halt(table.table.pk, ZeroDivisionError())
    shown = table.snapshot(ana)
    assert (shown["halted"], shown["view"], shown["you"]["chips"]) == (True, {}, "98.00")


def test_nobody_takes_the_seat_of_a_bet_that_is_set_aside(desk):
    set_floor({"slug": "cards", "name": "Cards", "game": "blackjack", "rules": "classic"})
    table, ana, ben = Worker("cards"), guest("Ana"), guest("Ben")
    table.do(ana, "bet", stake="10")
    halting.halt(table.table.pk, ZeroDivisionError())
    table.do(ana, "leave")
    assert table.ask(ben, "sit", seat=1)["error"] == "round_closed"
    halting.resume(table.table)
    table.do(ben, "bet", stake="5")
    assert table.snapshot(ben)["you"]["seat"] == 2


def test_a_failed_write_is_not_acknowledged_and_can_be_sent_again(desk, monkeypatch, clock):
    table, ana, save = Worker("wheel"), guest("Ana"), saving.save
    table.do(ana, "bet", spot="red", stake="1")

    def full_disk(tables):
        save(tables)
        raise OperationalError("database or disk is full")

    bet = table.order(ana, "bet", spot="red", stake="5")
    with monkeypatch.context() as patch:
        patch.setattr(saving, "save", full_disk)
        assert (desk.errors(bet, bet), ana.chips) == (["unavailable"] * 2, 97_00)
    assert not desk.is_in_service
    clock.shift(timedelta(minutes=5))  # long past the round's deadline, which must start afresh
    desk.work()
    assert desk.is_in_service
    assert (desk.errors(bet, bet), ana.chips) == ([None, None], 92_00)


def test_past_the_longest_queue_a_command_is_turned_back_at_once(house, monkeypatch):
    monkeypatch.setattr(writer, "LONGEST_QUEUE", 2)
    table, ana, published = Worker("wheel"), guest("Ana"), []
    desk, orders = Writer(published.append), [table.order(ana, "sit") for _ in range(3)]
    for order in orders:
        desk.submit(order)
    [(order, answer)] = published[0].answers
    assert (desk.queued, len(published), order, answer.code) == (2, 1, orders[2], "unavailable")


@pytest.mark.parametrize("error", [ZeroDivisionError, IntegrityError])
def test_a_bug_halts_its_table_and_no_other_and_staff_are_alerted(desk, monkeypatch, staff, error):
    set_floor(roulette("other"))
    table, other, ana = Worker("wheel"), Worker("other"), guest("Ana")
    break_the_game(monkeypatch, "apply", error, on_thirteen)
    sound, fatal, late = (table.order(ana, "bet", spot=n, stake="1") for n in ("12", "13", "14"))
    elsewhere = other.order(ana, "bet", spot="red", stake="1")

    assert desk.errors(sound, fatal, late, elsewhere) == [
        None,
        "unavailable",
        "round_closed",
        None,
    ]
    assert desk.errors(sound, fatal) == [None, "round_closed"]
    assert (ana.chips, table.snapshot(ana)["halted"], other.snapshot(ana)["halted"]) == (
        96_00, True, False,
    )  # fmt: skip
    assert len(table.events("closed")) == 1
    assert f"has been halted by a fault ({error.__name__})" in staff.get("/admin/").text


def test_once_resumed_a_halted_round_goes_on_with_its_bets(desk, monkeypatch, staff, clock):
    table, ana = Worker("wheel"), guest("Ana")
    assert desk.errors(table.order(ana, "bet", spot="red", stake="5")) == [None]
    halted = table.round
    with monkeypatch.context() as patch:
        break_the_game(patch, "time_up")
        desk.wait(25)
    assert Table.objects.get(slug="wheel").fault == "ZeroDivisionError"

    assert not do(staff, "games/table/resume", table.table)
    shown = table.snapshot(ana)
    assert (shown["round"], shown["phase"], shown["you"]["staked"]) == (halted, "betting", "5.00")
    assert len(table.events("resumed")) == 1
    table.do(ana, "ready")
    assert Round.objects.get(pk=halted).record["pocket"]
    assert "halted by a fault" not in staff.get("/admin/").text


def test_a_halted_round_can_be_voided_while_its_game_still_fails(desk, monkeypatch, staff):
    table, ana = Worker("wheel"), guest("Ana")
    table.do(ana, "bet", spot="13", stake="5")
    halted = table.round
    break_the_game(monkeypatch, "apply", when=on_thirteen)  # so it does not even replay
    assert desk.errors(table.order(ana, "ready")) != [None]
    assert f"Round {halted} is stuck" in staff.get("/admin/").text

    assert not do(staff, "games/round/void", halted)
    assert not do(staff, "games/table/resume", table.table)
    table.tick()
    assert (ana.chips, table.round != halted) == (98_00, True)
    table.do(ana, "bet", spot="12", stake="1")
    assert audit().first_difference is None
