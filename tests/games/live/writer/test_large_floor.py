"""The largest floor is playable. `benchmarks.floors` times it."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from core.refusals import Refusal
from games import tables
from games.live.dealing.seats import Seats
from games.live.dealing.table import LiveTable
from games.live.writer import saving, scheduler
from games.live.writer.cache import TableCache
from games.models import Round, Seat, Table
from tests.support.house import Worker, guest, set_floor
from tests.support.server import roulette


def copies_of(slug, count):
    like = Table.objects.filter(slug=slug).values("name", "game", "settings").get()
    return Table.objects.bulk_create(Table(slug=f"{slug}-{n}", **like) for n in range(count))


@pytest.fixture
def slow_loading(desk, monkeypatch):
    """So that a floor of 100 takes as long to load as one of thousands."""
    load = TableCache._load
    monkeypatch.setattr(TableCache, "_load", lambda *given: desk.sleep(0.1) or load(*given))


def test_a_round_is_played_while_the_floor_is_still_being_loaded(desk, slow_loading):
    set_floor(roulette("t", betting_seconds=2))
    table, ana = Worker("t"), guest("Ana")
    copies_of("wheel", 100)
    played = table.round
    assert desk.errors(table.order(ana, "bet", spot="red", stake="1")) == [None]
    while Table.objects.filter(round=None, game="roulette").exists():
        if Round.objects.get(pk=played).finished_at:
            break
        desk.work()
    assert Round.objects.get(pk=played).finished_at
    assert Table.objects.filter(round=None, game="roulette").count() > 50


def test_idle_tables_are_loaded_once_and_then_cost_one_query_a_poll(desk, slow_loading):
    copies_of("wheel", 100)
    assert desk.seconds_until(lambda: not Table.objects.filter(round=None, game="roulette"))
    desk.wait(2)
    with CaptureQueriesContext(connection) as queries:
        desk.wait(5)
    assert len(queries) == 5


def test_a_hold_up_reloads_no_table(desk, monkeypatch):
    copies_of("wheel", 3 * scheduler.TABLES_IN_A_STEP)
    desk.seconds_until(lambda: not Table.objects.filter(round=None, game="roulette"))
    monkeypatch.setattr(TableCache, "_load", None)
    desk.sleep(60)
    desk.wait(10)
    assert not Table.objects.exclude(fault="").exists()


def test_seats_can_be_freed_at_more_tables_than_sqlite_takes_conditions(house):
    ana, now, floor = guest("Ana").player, timezone.now(), copies_of("wheel", 1100)
    times = dict.fromkeys(["taken_at", "played_at", "attended_until"], now)
    seats = Seat.objects.bulk_create(Seat(table=each, player=ana, **times) for each in floor)
    live = [LiveTable.bare(row, now) for row in floor]
    for table, seat in zip(live, seats, strict=True):
        table.seats = Seats(table.row.pk, [seat], now)
        table.seats.leave(ana.pk)
    saving.save(live)
    assert not Seat.objects.exists()


def test_limits_on_losses_can_be_checked_on_a_floor_of_machines(house):
    set_floor(loss_limit="5")
    copies_of("orchard", 1500)
    table, players = Worker("wheel"), [guest(f"P{number}") for number in range(23)]
    bets = [table.order(each, "bet", spot="red", stake="3") for each in players * 2]
    assert [each["type"] for each in table.answers(*bets)] == ["ack"] * 23 + ["refused"] * 23


def test_the_lobby_shows_a_large_floor_a_room_at_a_time(house, client):
    copies_of("wheel", 109 - Table.objects.count())

    def slugs(room):
        return re.findall(r'href="/tables/([\w-]+)/rules/"', client.get("/", {"room": room}).text)

    rooms = [slugs(number) for number in range(1, 6)]
    assert [len(each) for each in rooms] == [24, 24, 24, 24, 13]
    assert [slug for each in rooms for slug in each] == [each.slug for each in Table.objects.all()]
    assert (slugs("nonsense"), slugs(99)) == (rooms[0], rooms[-1])


class TestTheMostOpenTables:
    @pytest.fixture(autouse=True)
    def full(self, house, monkeypatch):
        set_floor(roulette("spare", open=False))
        monkeypatch.setattr(tables, "MOST_OPEN_TABLES", Table.objects.count() - 2)

    def test_a_floor_file_cannot_open_another(self):
        said = f"At most {tables.MOST_OPEN_TABLES} tables can be open at once"
        for another in (roulette("new"), roulette("spare", open=True)):
            with pytest.raises(Refusal, match=said):
                set_floor(another)

    def test_those_that_are_open_already_can_still_be_changed(self):
        assert set_floor({"slug": "wheel", "name": "Renamed"}).tables == ["wheel"]
