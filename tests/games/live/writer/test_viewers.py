"""An error in what one viewer is shown fails that viewer, and the table plays on."""

import json

import pytest
from django.db import DataError

from games.live.sockets.relay import TRY_AGAIN, Relay, Socket
from games.live.writer import snapshots
from games.live.writer.jobs import Look, Spectate
from games.models import Table
from games.roulette.game import Roulette
from tests.support.house import Worker, guest


class Outlet:
    def __init__(self):
        self.heard, self.closed_with = [], None

    def write(self, frames):
        self.heard += [json.loads(letter.text)["type"] for letter in frames]

    def close(self, code):
        self.closed_with = code


@pytest.fixture
def room(desk):
    """Three guests' sockets at one table. `settle` commits what is queued, and delivers it."""

    class Room:
        table, relay = Worker("wheel"), Relay()
        sockets = {}

        def arrive(self):
            for name in ("Ana", "Ben", "Cat"):
                self.sockets[name] = Socket(guest(name).login, self.table.table.pk, Outlet(), "en")
                desk.submit(Look(self.table.table.pk, self.sockets[name]))
            self.settle()

        def settle(self):
            desk.news.clear()
            desk.wait(3)
            for news in desk.news:
                self.relay.deliver(news)

        def closed(self):
            return {
                name: s.outlet.closed_with
                for name, s in self.sockets.items()
                if s.outlet.closed_with
            }

    yield Room()
    assert not Table.objects.exclude(fault="").exists()


def spoil_bens_view(monkeypatch, spoil):
    view = Roulette.view

    def spoilt(game, state, viewer):
        return spoil() if viewer and viewer.nickname == "Ben" else view(game, state, viewer)

    monkeypatch.setattr(Roulette, "view", spoilt)


def refuse_a_query():
    raise DataError


@pytest.mark.parametrize("spoil", [lambda: 1 / 0, lambda: {"odd": object()}, refuse_a_query])
def test_a_snapshot_that_fails_closes_its_own_socket_alone(room, monkeypatch, spoil):
    spoil_bens_view(monkeypatch, spoil)
    room.arrive()
    assert room.closed() == {"Ben": TRY_AGAIN}
    assert [room.sockets[name].outlet.heard[0] for name in ("Ana", "Cat")] == ["snapshot"] * 2


def test_a_players_own_part_that_fails_does_not_stop_the_round(room, desk, monkeypatch):
    room.arrive()
    spoil_bens_view(monkeypatch, lambda: 1 / 0)
    for socket in room.sockets.values():
        desk.submit(room.table.order(socket, "bet", spot="red", stake="1"))
    for socket in room.sockets.values():
        desk.submit(room.table.order(socket, "ready"))
    room.settle()
    assert room.closed() == {"Ben": TRY_AGAIN}
    assert "settled" in room.sockets["Ana"].outlet.heard
    assert room.sockets["Ben"].outlet.heard.count("ack") == 2


def test_a_projectors_snapshot_that_fails_halts_nothing(room, desk, monkeypatch):
    monkeypatch.setattr(snapshots, "snapshot", lambda *arguments: 1 / 0)
    desk.submit(watch := Spectate(room.table.table.pk, object()))
    desk.wait(1)
    assert [each for news in desk.news for each in news.public_snapshots] == [(watch, None)]


def test_a_view_that_fails_for_the_whole_table_still_halts_it(desk, monkeypatch):
    table, ana = Worker("wheel"), guest("Ana")
    monkeypatch.setattr(Roulette, "view", lambda *arguments: 1 / 0)
    desk.submit(Look(table.table.pk, ana))
    desk.wait(1)
    assert Table.objects.get(slug="wheel").fault == "ZeroDivisionError"
