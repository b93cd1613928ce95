"""Bells on a real Redis."""

import queue
import signal
import uuid

import pytest
from django.db import connection

from casino.serving.scaling import pubsub_channel
from games.live import pubsub
from games.live.pubsub import MOST_IDS, PubSub, redis_at
from tests.support.server import wait_until
from tests.support.services import Redis


class Listener:
    def __init__(self):
        self.heard = queue.Queue()
        self.pubsub = PubSub(self.heard.put)

    def next(self):
        nudge = self.heard.get(timeout=20)
        return nudge.tables, nudge.players


@pytest.fixture
def redis(tmp_path):
    with Redis(tmp_path) as server:
        yield server


@pytest.fixture
def hang(redis):
    """Starts one, and waits until it listens."""
    hung = []

    def start(channel="casino"):
        before = listeners(redis, channel)
        hung.append(Listener())
        hung[-1].pubsub.start(redis.url, channel)
        wait_until(lambda: listeners(redis, channel) > before)
        return hung[-1]

    yield start
    for each in hung:
        each.pubsub.stop()


def listeners(redis, channel="casino"):
    with redis_at(redis.url) as client:
        return client.pubsub_numsub(channel)[0][1]


def rings_through(ringer, listener, table):
    ringer.pubsub.publish(tables=[table])
    return any(table in listener.next()[0] for _ in range(listener.heard.qsize()))


def test_a_bell_hears_the_others_of_its_casino_and_nothing_else(hang, redis):
    ana, bo, elsewhere = hang(), hang(), hang("another casino")
    elsewhere.pubsub.publish(tables=[9])
    with redis_at(redis.url) as client:
        for noise in (b"\xff", "[]", '{"sender": "x", "tables": ["all"]}'):
            client.publish("casino", noise)
    ana.pubsub.publish(tables=[1], players=[2])
    assert bo.next() == ({1}, {2})
    bo.pubsub.publish(players=[3])
    assert ana.next() == (set(), {3})


def test_casinos_that_differ_in_key_or_database_have_different_channels(settings, monkeypatch):
    channels = {pubsub_channel(), pubsub_channel()}
    settings.SECRET_KEY = uuid.uuid4().hex
    channels.add(pubsub_channel())
    monkeypatch.setitem(connection.settings_dict, "NAME", "another")
    assert len(channels | {pubsub_channel()}) == 3


def test_a_stalled_redis_holds_up_no_ringer_and_what_waits_is_bounded(hang, redis):
    ana, bo = hang(), hang()
    redis.process.send_signal(signal.SIGSTOP)
    try:
        for player in range(10 * MOST_IDS):
            ana.pubsub.publish(players=[player])
        ana.pubsub.publish(tables=[1])
    finally:
        redis.process.send_signal(signal.SIGCONT)
    nudges = [bo.next()]
    while not nudges[-1][0]:
        nudges.append(bo.next())
    assert len(nudges) < 10
    assert max(len(players) for _tables, players in nudges) == MOST_IDS


def test_bells_come_back_after_redis_restarts_and_say_so_once(hang, redis, caplog):
    ana, bo = hang(), hang()
    redis.kill()
    wait_until(lambda: caplog.text.count("Redis is away") == 2)
    redis.start()
    wait_until(lambda: rings_through(ana, bo, 1))
    wait_until(lambda: caplog.text.count("Redis is back") == 2)


def test_an_idle_bell_keeps_its_own_connection_alive_and_doubts_a_silent_one(
    hang, redis, monkeypatch, caplog
):
    monkeypatch.setattr(pubsub, "HEARTBEAT_SECONDS", 0.05)
    ana, bo = hang(), hang()
    with redis_at(redis.url) as client:
        wait_until(
            lambda: client.info("commandstats").get("cmdstat_publish", {"calls": 0})["calls"] > 5
        )
    assert ana.heard.empty()
    monkeypatch.setattr(pubsub, "LONGEST_SILENCE", 0.5)
    redis.process.send_signal(signal.SIGSTOP)
    try:
        wait_until(lambda: "gone silent" in caplog.text)
    finally:
        redis.process.send_signal(signal.SIGCONT)
    wait_until(lambda: rings_through(ana, bo, 1))
