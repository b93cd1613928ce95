"""In a crowd, pages share a reading. A guest's own news and the night's stage are never old."""

import json
import math
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from casino.lobby import floor_drawn
from core import crowd
from nights.desk.top_ups import give_top_up
from nights.guest.news import NightNews, news_of
from nights.guest.stubs import Stub
from nights.results.board import board_of
from nights.sockets import BulletinConsumer
from tests.support.house import Worker, new_id
from tests.support.nights import arrived, ended, spin


@pytest.fixture(autouse=True)
def crowded(monkeypatch):
    monkeypatch.setattr(crowd, "open_sockets", set(range(crowd.SOCKETS_IN_A_CROWD)))
    monkeypatch.setattr(crowd, "KEPT_SECONDS", 600)
    for shared in (news_of, board_of, floor_drawn):
        monkeypatch.setattr(shared, "_kept", {})


def news_on(client, path="/"):
    return json.loads(re.search(r'id="guest-bulletin"[^>]*>(.*?)<', client.get(path).text)[1])[
        "guest"
    ]


def test_pages_share_the_standings_until_the_sockets_next_reading(night, marta, clock):
    client, wheel = marta.client(), Worker("spring-roulette")
    assert news_on(client)["place"] is None
    spin(wheel, clock, 17, (marta, "17", "1"))
    with CaptureQueriesContext(connection) as queries:
        assert news_on(client)["place"] is None
    assert not any("SUM(" in query["sql"] for query in queries)
    NightNews.current(night.pk)
    assert news_on(client)["place"] == 1


@pytest.mark.parametrize(("name", "value"), [("open_sockets", set()), ("KEPT_SECONDS", 0)])
def test_nothing_is_old_among_a_few_or_for_long(marta, clock, monkeypatch, name, value):
    assert news_on(client := marta.client())["place"] is None
    spin(Worker("spring-roulette"), clock, 17, (marta, "17", "1"))
    monkeypatch.setattr(crowd, name, value)
    assert news_on(client)["place"] == 1


def test_a_newcomer_and_a_top_up_are_there_at_once(night, marta):
    assert marta.client().get("/nights/spring/me/").status_code == 200
    pau = arrived(night, "Pau")
    client = pau.client()
    assert news_on(client)["given"] == "500.00"
    assert client.get("/nights/spring/me/").status_code == 200
    desk = User.objects.create_superuser("desk")
    give_top_up(pau.ticket, night.offers[0], new_id(), desk)
    assert news_on(client)["given"] == "600.00"
    assert news_on(marta.client())["given"] == "500.00"


def test_the_end_is_there_at_once(night, marta):
    client = marta.client()
    for path in ("/", "/nights/spring/", "/nights/spring/raffle/pledge.json"):
        assert client.get(path).status_code == 200
    ended(night)
    assert news_on(client)["stage"] == "over"
    assert "Final standings" in client.get("/nights/spring/").text
    assert "table-card" not in client.get("/").text
    assert client.get("/nights/spring/raffle/pledge.json").json()["is_closed"]


def test_each_language_has_its_own_floor(marta):
    client = marta.client()
    assert "The tables" in client.get("/").text
    assert "Las mesas" in client.get("/", headers={"Accept-Language": "es"}).text


def test_a_new_place_can_wait_but_no_other_news(night, marta, clock):
    wheel, pau, told = Worker("spring-roulette"), arrived(night, "Pau"), []
    page = BulletinConsumer()
    page._stub, page.tell = Stub.of(marta.ticket), told.append

    def hears():
        page._pass_bulletin_on(NightNews.current(night.pk))
        return told[-1]["guest"]["place"], told[-1]["guest"]["given"]

    assert hears() == (None, "500.00")
    spin(wheel, clock, 17, (marta, "5", "1"))
    assert hears() == (1, "500.00")
    spin(wheel, clock, 17, (pau, "17", "1"))
    page._told_at = math.inf
    assert hears() == (1, "500.00")
    page._told_at = -math.inf
    assert hears() == (2, "500.00")
    page._told_at = math.inf
    give_top_up(marta.ticket, night.offers[0], new_id(), User.objects.create_superuser("desk"))
    assert hears()[1] == "600.00"
