"""The show's page, and what its socket is told."""

import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.live.protocol.messages import milliseconds
from nights import course
from nights.desk.top_ups import give_top_up, undo_top_up
from nights.models import Night, NightProjector
from nights.scoring import raffle
from nights.scoring.ceremony import podium_shown_at
from nights.show import big_wins
from nights.show.programme import programme_of, programmes_for
from tests.support import shapes
from tests.support.house import Worker, new_id
from tests.support.nights import HOST, arrived, ended, opened, planned, spin

pytestmark = pytest.mark.usefixtures("house")


def address_of(night):
    return NightProjector.objects.get_or_create(night=night)[0].get_absolute_url()


def page_of(night):
    return Client(headers={"host": "casino.test"}).get(address_of(night)).text


def told(night):
    programme = programme_of(Night.objects.get(pk=night.pk))
    shapes.check(json.dumps({"type": "show", "now": 1, **programme}), ())
    return programme


def played(night, clock, **stakes):
    """Everyone wins what they stake."""
    bets = [(arrived(night, name), "red", stake) for name, stake in stakes.items()]
    spin(Worker(f"{night.slug}-roulette"), clock, 1, *bets)
    return night


@pytest.mark.parametrize("door", Night.Door)
def test_the_posters_code_is_on_the_wall_only_if_it_opens_the_door(door):
    night = planned(door=door)
    page = page_of(night)
    assert (night.door_code in page.replace("-", "")) == (door == "open")
    assert ("QR code for joining" in page) == (door == "open")
    assert ("Scan your ticket" in page) == (door == "tickets")
    assert "casino.test/join/" in page


def test_the_welcome_has_the_wifi_and_the_prizes_as_text():
    page = page_of(planned(wifi_name="<Hall>", wifi_password="sesame", prizes=["<b>Ham"]))
    assert "&lt;Hall&gt;" in page
    assert "&lt;b&gt;Ham" in page
    assert "QR code for the Wi-Fi" in page
    assert "sesame" not in page


def test_no_code_is_offered_that_phones_cannot_use():
    page = Client(headers={"host": "127.0.0.1"}).get(address_of(planned(door="open"))).text
    assert "Phones cannot join" in page
    assert "QR code for joining" not in page


def test_a_change_to_what_the_page_was_drawn_with_is_a_new_edition():
    night = planned()
    editions = {told(night)["edition"], told(night)["edition"]}
    for change in ({"name": "Gala"}, {"prizes": ["Ham"]}, {"accent": "#000000"}, {"door": "open"}):
        Night.objects.update(**change)
        editions.add(told(night)["edition"])
    assert len(editions) == 5
    assert told(night)["edition"] in page_of(night)


def test_only_the_nights_own_felts_may_be_framed_and_only_by_the_casino(client):
    address = address_of(opened())
    planned("other")
    felt = client.get(f"{address}tables/spring-blackjack/")
    assert 'data-slug="spring-blackjack"' in felt.text
    assert felt.headers["X-Frame-Options"] == "SAMEORIGIN"
    assert "frame-ancestors 'self'" in felt.headers["Content-Security-Policy"]
    assert "Scan to play" not in felt.text  # which leads to the house's door
    assert client.get(address).headers["X-Frame-Options"] == "DENY"
    for slug in ("wheel", "other-roulette", "spring-fruit"):
        assert client.get(f"{address}tables/{slug}/").status_code == 404


def test_felts_say_where_there_is_play():
    night = opened()
    Worker("spring-roulette").do(arrived(night, "Ana"), "bet", spot="red", stake="1")
    assert {each["slug"]: each["in_play"] for each in told(night)["felts"]} == {
        "spring-roulette": True,
        "spring-blackjack": False,
        "spring-baccarat": False,
        "spring-craps": False,
    }
    course.call_last_orders(night, HOST)
    assert [each["slug"] for each in told(night)["felts"]] == ["spring-roulette"]


@pytest.mark.parametrize("starting_chips", [400_00, 0])
def test_a_big_win_is_a_quarter_of_a_stack_and_waits_until_it_is_shown(clock, starting_chips):
    night = opened(starting_chips=starting_chips)
    ana, pau = (arrived(night, name, chips=400_00) for name in ("Ana", "Pau"))
    wheel = Worker("spring-roulette")
    spin(wheel, clock, 1, (ana, "red", "100"), (pau, "red", "99"), shown=False)
    assert told(night)["big_wins"] == told(night)["ranking"] == []
    clock.move_to(wheel.row.deadline)
    assert [(each["player"], each["net"]) for each in told(night)["big_wins"]] == [
        ("Ana", "100.00")
    ]
    assert "Exemple" not in json.dumps(told(night))


def test_big_wins_are_looked_for_among_the_latest_results_alone(clock, monkeypatch):
    night = played(opened(starting_chips=100_00), clock, Ana="50")
    monkeypatch.setattr(big_wins, "LOOKED_THROUGH", 2)
    assert told(played(night, clock, Pau="1"))["big_wins"]
    assert not told(played(night, clock, Eva="1"))["big_wins"]


def test_the_queries_grow_neither_with_the_guests_nor_with_links_that_nobody_watches(clock):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert programmes_for([night.projector.token]).keys() == {night.projector.token}
        return len(made)

    address_of(night := played(opened(), clock, Ana="5"))
    before = queries()
    address_of(planned("other"))
    played(night, clock, Pau="1", Eva="2", Nil="3")
    assert queries() == before


def test_ties_share_a_step_and_prizes_go_beyond_the_podium(clock):
    night = opened(prizes=["Dinner", "Wine", "Cactus", "Mug"])
    ended(played(night, clock, Ana="9", Pau="9", Eva="5", Nil="3", Ot="1"))
    awards = told(night)["finale"]["awards"]
    assert [(each["place"], each["nicknames"], each["prize"]) for each in awards] == [
        (1, ["Ana", "Pau"], "Dinner"),
        (3, ["Eva"], "Cactus"),
        (4, ["Nil"], "Mug"),
    ]
    assert awards[1]["shown_at"] < awards[0]["shown_at"] == milliseconds(podium_shown_at(night, 1))


def test_the_clock_follows_a_moved_end():
    night = opened(minutes=60)
    course.move_the_end(night, later := night.ends_at + timedelta(minutes=15), HOST)
    assert told(night)["ends_at"] == milliseconds(later)


def test_nothing_of_the_raffle_is_told_before_it_is_revealed():
    night = opened(raffle_prizes=["Ham", "Cheese", "Wine"])
    arrived(night, "Ana"), arrived(night, "Pau")
    assert night.raffle.commitment in page_of(night)
    undrawn = told(ended(night))["finale"]["tombola"]
    assert [each["player"] for each in undrawn["entries"]] == ["Ana", "Pau"]

    raffle.draw(night, "blue", HOST)
    assert told(night)["finale"]["tombola"] == undrawn | {"seed": "blue"}
    assert night.raffle.secret not in page_of(night) + json.dumps(told(night))
    raffle.reveal(night, 1)
    first = told(night)["finale"]["tombola"]
    raffle.reveal(night, 3)
    last = told(night)["finale"]["tombola"]
    assert (first["drawn"], first["done"]) == (last["drawn"][:1], False)
    assert (last["drawn"], last["done"]) == (raffle.record_of(night.raffle)["winners"], True)


def test_a_night_to_which_nobody_came_does_not_wait_for_its_raffle():
    finale = told(ended(opened(raffle_prizes=["Ham"])))["finale"]
    assert (finale["awards"], finale["tombola"]["done"]) == ([], True)


def test_the_donations_leave_out_what_was_undone():
    night = opened(top_ups=[{"label": "Small", "chips": 100_00, "donation": 5_00}])
    ticket, desk = arrived(night, "Ana").ticket, User.objects.create_superuser("desk")
    given = [give_top_up(ticket, night.offers[0], new_id(), desk) for _ in range(3)]
    undo_top_up(given[0], desk)
    assert told(ended(night))["finale"]["donations"] == "10.00"
