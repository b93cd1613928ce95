"""Announcements and last orders, as staff call them and the tables obey."""

import pytest
from django.test import Client

from casino.actions.audit import audit
from games.models import Round
from nights.bulletin import Stage
from tests.support.back_office import do, last_action
from tests.support.house import Worker, guest, set_floor
from tests.support.server import roulette


@pytest.fixture(autouse=True)
def _books_balance(house):
    yield
    assert audit().first_difference is None


def test_an_announcement_is_text_on_every_page_until_it_is_taken_down(staff):
    assert do(staff, "casino/night/announce", words="<b>Cake</b> for Ana") == ""
    assert last_action() == ("Made an announcement", {}, {"announcement": "•••"})
    for path in ("/", "/login/", "/register/", "/tables/wheel/rules/"):
        assert "&lt;b&gt;Cake&lt;/b&gt; for Ana" in Client().get(path).text
    assert do(staff, "casino/night/take_down") == ""
    assert "Cake" not in Client().get("/").text


@pytest.mark.parametrize(
    ("task", "form", "complaint"),
    [
        ("night/announce", {"words": "  "}, "required"),
        ("night/announce", {"words": "x" * 141}, "at most 140 characters"),
        ("night/take_down", {}, "no announcement"),
        ("night/reopen_casino", {}, "open already"),
        ("projector/make_link", {"table": "999"}, "valid choice"),
    ],
)
def test_a_mistake_gets_a_clear_message(staff, task, form, complaint):
    assert complaint in do(staff, f"casino/{task}", **form)


def test_a_machine_cannot_be_projected(staff):
    machine = Worker("orchard").table
    assert "valid choice" in do(staff, "casino/projector/make_link", table=machine.pk)


def test_a_running_round_is_played_out_and_no_other_opens(staff, clock):
    table, ana = Worker("wheel"), guest("Ana")
    table.do(ana, "bet", spot="red", stake="1")
    assert do(staff, "casino/night/last_orders") == ""
    assert last_action() == ("Called last orders", {"open": True}, {"open": False})
    assert "called already" in do(staff, "casino/night/last_orders")
    table.do(ana, "bet", spot="odd", stake="1"), table.do(ana, "ready")
    last = table.row
    assert (last.staked, last.void_reason, Stage.current()) == (2_00, "", Stage.LAST_ORDERS)

    clock.move_to(last.reveal_at)
    assert Stage.current() is Stage.OVER
    assert "Ana" in Client().get("/").text.partition("Final standings")[2]
    clock.move_to(last.deadline)
    refusal = table.ask(ana, "bet", round=last.id, spot="red", stake="1")
    assert refusal["message"] == "Last orders have been called."
    assert table.snapshot(ana)["last_orders"]
    assert not Round.objects.unfinished().exists()


def test_a_machine_takes_no_play_or_money_but_gives_the_credit_back(staff):
    machine, ana = Worker("orchard"), guest("Ana")
    machine.do(ana, "insert", amount="5")
    own = machine.snapshot(ana)["round"]
    do(staff, "casino/night/last_orders")
    assert machine.ask(ana, "play", round=own)["message"] == "Last orders have been called."
    assert machine.ask(ana, "insert", amount="5")["error"] == "round_closed"
    assert machine.do(ana, "collect")["chips"] == "98.00"
    assert Stage.current() is Stage.OVER


def test_a_new_table_waits_too_and_reopening_leaves_a_closed_one_closed(staff):
    do(staff, "casino/night/last_orders")
    set_floor(roulette("new"), roulette("shut", open=False))
    new, shut = Worker("new"), Worker("shut")
    assert new.round is None
    assert do(staff, "casino/night/reopen_casino") == ""
    new.tick(), shut.tick()
    assert (new.round, shut.round, Stage.current()) == ("new-1", None, Stage.OPEN)
