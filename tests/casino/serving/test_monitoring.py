"""`/healthz` and `/metrics`, on real servers."""

import signal
import sqlite3
import threading
import time
from contextlib import closing

import httpx
import psutil
import pytest
from django.db import OperationalError
from prometheus_client.parser import text_string_to_metric_families

from casino.serving import health
from games.live import metrics
from tests.support.server import Casino, roulette, wait_until
from tests.support.services import Postgres

pytestmark = pytest.mark.own_database

TOKEN = "for-the-tests-only"
TABLE_SOCKETS = "casino_sockets table"


def get(casino, path, **headers):
    """On a new connection, which any worker may take."""
    return httpx.get(casino.url + path, headers=headers, trust_env=False, verify=False, timeout=30)


def figures(casino):
    text = get(casino, "/metrics", Authorization=f"Bearer {TOKEN}").text
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
    }


def verdict(casino):
    response = get(casino, "/healthz")
    return response.status_code, response.text.strip()


def test_without_a_token_there_are_no_metrics(house, client):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404


def test_a_locked_file_shows_as_a_stopped_clock_and_a_frozen_server_starts_its_clock_afresh(casino):
    casino.env["CASINO_METRICS_TOKEN"] = TOKEN
    casino.import_floor(roulette("quick", betting_seconds=3))
    table = casino.start().guest("Ana", buys="100").at_table("quick")
    for wrong in ("", "Bearer", f"Bearer {TOKEN}x", f"Basic {TOKEN}", b"Bearer \xff"):
        assert get(casino, "/metrics", Authorization=wrong).status_code == 401
    assert figures(casino)[TABLE_SOCKETS] == 1
    with closing(sqlite3.connect(casino.folder / "data" / "casino.sqlite3", timeout=30)) as other:
        table.do("bet", spot="red", stake="1")
        other.execute("BEGIN IMMEDIATE")
        wait_until(lambda: table.send("ready") and figures(casino)["casino_queue_depth"])
        wait_until(lambda: verdict(casino) == (503, "clock stopped"))
    table.next("settled")
    wait_until(lambda: verdict(casino) == (200, "ok"))

    table.next("opened")
    step = table.do("bet", spot="red", stake="1")["step"]
    table.next("totals", lambda totals: totals["step"] >= step)  # the writer is at rest
    clock = table.next("clock", lambda event: event["round"] == table.round)["clock"]
    casino.process.send_signal(signal.SIGSTOP)
    wait_until(lambda: time.time() > clock["deadline"] / 1000 + 0.5)
    woke_at = time.time()
    casino.process.send_signal(signal.SIGCONT)
    assert table.next("settled")["settled_at"] / 1000 > woke_at + 2.9
    table.connection.close()
    wait_until(lambda: figures(casino)[TABLE_SOCKETS] == figures(casino)["casino_queue_depth"] == 0)
    after = figures(casino)
    assert after["casino_deadline_lateness_seconds_count"] == 1
    assert after["casino_commit_seconds_sum"] > health.CLOCK_SECONDS - 1
    assert after["casino_jobs_total"] >= after["casino_commit_seconds_count"] > 2


def test_a_commit_that_the_database_refuses_is_ill_health(monkeypatch):
    monkeypatch.setattr(metrics.pulse, "has_database", False)  # as the writer does
    failed = metrics.registry.get_sample_value("casino_failed_commits_total")
    with pytest.raises(OperationalError), metrics.committing(1):
        raise OperationalError("database or disk is full")
    monkeypatch.setattr(health.DatabaseProbe, "is_answered_in_time", lambda _probe: True)
    monkeypatch.setattr(health.DatabaseProbe, "run", lambda _probe: None)
    assert health.Health().problem() == "database unavailable"
    assert metrics.registry.get_sample_value("casino_failed_commits_total") == failed + 1
    metrics.pulse.has_database = True
    assert health.Health().problem() == "clock stopped"  # this process runs none


def test_a_database_that_says_nothing_is_given_up_on_and_asked_only_once(monkeypatch):
    thaw, asked = threading.Event(), []
    monkeypatch.setattr(metrics.pulse, "has_database", True)
    monkeypatch.setattr(health, "DATABASE_SECONDS", 0.05)
    monkeypatch.setattr(
        health.DatabaseProbe, "run", lambda query: asked.append(query) or thaw.wait(60)
    )
    doctor = health.Health()
    assert {doctor.problem() for _ in range(5)} == {"database unavailable"}
    thaw.set()
    assert len(wait_until(lambda: asked)) == 1


@pytest.fixture(scope="module")
def two_workers(tmp_path_factory, redis):
    folder = tmp_path_factory.mktemp("workers")
    with Postgres(folder, fsync="off") as database, closing(Casino(folder)) as casino:
        casino.database = database
        casino.env |= {
            "CASINO_DATABASE_URL": database.new_database(),
            "CASINO_REDIS_URL": redis.url,
            "CASINO_METRICS_TOKEN": TOKEN,
            "CASINO_ATTEMPTS_PER_ADDRESS": "8",
        }
        yield casino.start("--workers", "2")


def test_attempts_are_counted_across_workers(two_workers):
    statuses = [
        two_workers.visitor().post("/login/", username=name, password="wrong").status_code
        for name in "ABCDEFGHIJ"
    ]
    assert statuses == [200] * 8 + [429] * 2


def test_any_worker_answers_for_all_and_a_dead_ones_sockets_go(two_workers):
    casino, visitor, ports = two_workers, two_workers.visitor(), set()
    workers = psutil.Process(casino.process.pid).children()

    def held_by(worker):
        return sum(
            bool(each.raddr) and each.raddr.port in ports for each in worker.net_connections()
        )

    def open_sockets():
        return {figures(casino)["casino_sockets bulletin"] for _ in range(8)}

    while not all(map(held_by, workers)):
        ports.add(visitor.open_socket("/ws/bulletin/").local_address[1])
    assert open_sockets() == {len(ports)}
    commits = figures(casino)["casino_commit_seconds_count"]
    workers[0].send_signal(signal.SIGKILL)
    wait_until(lambda: f"Worker {workers[0].pid} ended" in casino.output)
    assert open_sockets() == {held_by(workers[1])}
    assert figures(casino)["casino_commit_seconds_count"] >= commits


def test_health_follows_postgresql_away_and_back(two_workers):
    casino = two_workers
    wait_until(lambda: verdict(casino) == (200, "ok"))
    casino.database.stop()
    response = get(casino, "/healthz", Cookie=f"sessionid={'a' * 32}")
    assert (response.status_code, response.text) == (503, "database unavailable\n")
    assert "casino_queue_depth" in figures(casino)
    casino.database.start()
    wait_until(lambda: verdict(casino) == (200, "ok"), 60)
