"""A player is told what they still have at stake, and learns no result from it."""

import pytest
from django.test import Client

from accounts.login import PASSWORD_BACKEND
from games.at_stake import at_stake_for
from games.balance import balance_of
from games.live.writer import halting
from tests.support.house import Worker, guest, new_id
from tests.support.nights import spin
from tests.support.volunteers import words_on


@pytest.fixture
def phone(ana):
    client = Client()
    client.force_login(ana.player.user, PASSWORD_BACKEND)
    return client


def shown(caller):
    stakes = {each.table.slug: each.amount for each in at_stake_for(caller.player.pk)}
    return balance_of(caller.player.pk).chips, stakes


@pytest.mark.parametrize(
    ("thrown", "then"),
    [
        ((3, 3), (90_00, {"dice": 22_00})),
        ((2, 2), (96_00, {"dice": 12_00})),
        ((3, 4), (76_00, {})),
        ((1, 2), (76_00, {"dice": 22_00})),
    ],
)
def test_every_roll_looks_the_same_until_its_reveal(paused, ana, clock, thrown, then):
    paused.roll(ana, *thrown)
    assert shown(ana) == (76_00, {"dice": 22_00})
    clock.move_to(paused.row.reveal_at)
    assert shown(ana) == then


def test_each_table_has_its_own_sum(paused, ana, clock):
    wheel, pau = Worker("wheel"), guest("Pau")
    paused.go_on()
    paused.do(ana, "withdraw", spot="place-6")
    assert not paused.bet(ana, field="3")
    assert not paused.bet(pau, field="7")
    spin(wheel, clock, 1, (ana, "red", "5"), shown=False)
    assert shown(ana) == (80_00, {"wheel": 5_00, "dice": 13_00})
    assert shown(pau) == (91_00, {"dice": 7_00})


def test_cashing_out_all_that_is_in_hand(paused, phone):
    page = words_on(
        phone.post("/cashier/cash-out/", {"amount": "76", "key": new_id()}, follow=True)
    )
    assert "76.00 went into your purse" in page
    assert "You still have 22.00 at stake. Craps 22.00 Once you have left this table" in page


def test_leaving_with_nothing_in_hand(paused, phone):
    phone.post("/cashier/cash-out/", {"amount": "76", "key": new_id()})
    assert "You still have 22.00 at stake" in words_on(phone.post("/leave/", follow=True))
    paused.go_on()
    assert "You still have 10.00 at stake" in words_on(phone.get("/cashier/"))
    paused.play_out()
    assert "at stake" not in words_on(phone.get("/cashier/"))


def test_a_halted_table_promises_no_play(paused, phone):
    halting.halt(paused.table.pk, RuntimeError())
    assert "Craps 22.00 This table has a fault" in words_on(phone.get("/cashier/"))


def test_an_open_page_asks_again_soon(paused, phone):
    own = phone.get("/own/", {"part": "at-stake"}).json()
    assert own["again_in"] == 2
    assert "22.00" in own["parts"]["at-stake"]
    assert " in-play" in phone.get("/").text


def test_the_lobby_names_bets_that_stand_until_their_end_is_shown(paused, ana, phone, clock):
    paused.roll(ana, 3, 4)
    assert "You still have 22.00 at stake. Craps" in words_on(phone.get("/"))
    clock.move_to(paused.row.reveal_at)
    assert "at stake" not in words_on(phone.get("/"))
