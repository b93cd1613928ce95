"""Bets that stand at a night's craps table count as held, and the night waits for them."""

import pytest

from accounts import door
from core.refusals import Refusal
from nights import course
from nights.desk.top_ups import give_top_up, undo_top_up
from nights.guest.news import NightNews
from nights.scoring.standings import work_out
from nights.show.felts import felts_of
from tests.support.nights import HOST, arrived, opened
from tests.support.standing import check_the_books, with_a_point
from tests.support.volunteers import SMALL, on_duty, words_on


@pytest.fixture
def night(house):
    return opened(starting_chips=22_00, offers=[SMALL])


@pytest.fixture
def zoe(night):
    return arrived(night, "Zoe")


@pytest.fixture
def dice(zoe, clock):
    """All of Zoe's chips stand on it."""
    yield with_a_point("spring-craps", clock, zoe)
    check_the_books()


def held_by(caller):
    return work_out(caller.ticket.night_id).of(caller.player.pk).chips


def test_they_count_in_the_standings(dice, night, zoe, clock):
    assert (zoe.chips, held_by(zoe)) == (0, 22_00)
    assert not NightNews.of(night).about(zoe.player.pk)["run_out"]
    dice.roll(zoe, 3, 3)
    assert held_by(zoe) == 22_00
    clock.move_to(dice.row.reveal_at)
    assert held_by(zoe) == 36_00


def test_the_show_sees_a_table_in_play(dice, night, clock, monkeypatch):
    monkeypatch.setattr("nights.show.felts.projectable_games", lambda: ["craps"])
    clock.shift(100)  # since she sat down
    assert {"slug": "spring-craps", "in_play": True} in felts_of(night)


def test_a_top_up_that_stands_cannot_be_undone(dice, night, zoe):
    desk = on_duty(night, "Pau").user
    top_up = give_top_up(zoe.ticket, SMALL, "tap", desk)
    dice.go_on()
    assert not dice.bet(zoe, place_8="6")
    dice.roll(zoe, 1, 2)
    with pytest.raises(Refusal, match="cannot be undone"):
        undo_top_up(top_up, desk)


def test_the_night_ends_once_the_last_is_decided_and_shown(dice, night, zoe, clock):
    def is_over():
        course.keep_time()
        night.refresh_from_db()
        return night.is_over

    course.call_last_orders(night, HOST)
    dice.share()
    dice.go_on()
    assert (zoe.chips, held_by(zoe), dice.released()) == (12_00, 22_00, [("12.00", "closing")])
    assert dice.bet(zoe, field="1") == "round_closed"
    dice.roll(zoe, 1, 2)
    clock.move_to(dice.row.reveal_at)
    assert not is_over()
    dice.restart()
    dice.roll(zoe, 2, 2)
    assert not is_over()
    clock.move_to(dice.row.reveal_at)
    assert is_over()
    dice.go_on()
    assert (zoe.chips, held_by(zoe), dice.round) == (32_00, 32_00, None)


def test_a_guest_who_leaves_is_told_of_them(dice, zoe):
    phone = zoe.client()
    door.leave(zoe.player)
    page = words_on(phone.get("/"))
    assert "You still have 22.00 at stake" in page
    assert "cash" not in page
