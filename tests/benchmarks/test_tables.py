"""The parts of `python -m benchmarks.tables` that need no Node."""

import io
import json
import re
import sqlite3
from contextlib import closing

import pytest
from django.apps import apps

from benchmarks.tables import HERE, padding
from benchmarks.tables.evenings import figures_of
from benchmarks.tables.report import Report
from benchmarks.tables.scenarios import Plan
from benchmarks.tables.servers import furnish
from tests.support.server import Casino

FULL = Plan(runs=5, scale=1, soak_minutes=20)


def verdicts(plan, row, figure, **runs_by_server):
    report = Report(plan, {}, io.StringIO())
    for server, runs in runs_by_server.items():
        report.add(server, row, [{figure: value} for value in runs])
    return [(each["value"], each["verdict"]) for each in report.as_json()["targets"]]


@pytest.mark.parametrize(
    ("row", "figure", "casino", "expected"),
    [
        ("spin to 1,000", "ms", [1, 125, 900], (1.25, "met")),
        ("spin to 1,000", "ms", [1, 126, 127], (1.26, "missed")),
        ("throughput", "bets_per_second", [60], (0.6, "met")),
        ("throughput", "bets_per_second", [59], (0.59, "missed")),
        ("burst", "ms", [171], (1.71, "missed")),
        ("night of 500, playing", "bet_p99_ms", [250], (250, "missed")),
        ("house of 500, cashing out", "refused", [0], (0, "met")),
    ],
)
def test_a_target_is_judged_on_medians(row, figure, casino, expected):
    peers = {"socketio": [1], "socketio-grouped": [90, 100, 500]}
    assert verdicts(FULL, row, figure, **peers, sqlite=casino) == [expected]


def test_a_figure_is_given_beside_both_peers_and_an_evenings_beside_fifty_guests():
    report = Report(FULL, {}, io.StringIO())
    for server, ms in {"socketio": 800, "socketio-grouped": 200, "sqlite": 300}.items():
        report.add(server, "burst", [{"ms": ms}])
    for guests, ms in {"50": 40, "1,000": 100}.items():
        report.add("sqlite", f"night of {guests}, playing", [{"lobby_p95_ms": ms}])
    rows = report.as_json()["servers"]["sqlite"]
    assert rows["burst"]["ms"].items() >= {"to_socketio": 0.375, "to_socketio_grouped": 1.5}.items()
    assert rows["night of 1,000, playing"]["lobby_p95_ms"]["to_few_guests"] == 2.5


def test_an_evening_is_judged_by_its_slowest_kind_of_page():
    times = {"lobby": [*range(1, 101)], "table": [7] * 999, "files": [900], "bet": [*range(1, 201)]}
    figures = figures_of(times, ["503 for /"])
    assert (figures["slowest_p95_ms"], figures["bet_p99_ms"]) == (95, 198)
    assert (figures["pages"], figures["refused"], figures["files_p95_ms"]) == (1099, 1, 900)


def test_the_peer_fills_in_every_column_that_the_casino_requires():
    models = {model._meta.db_table: model for model in apps.get_models()}
    statements = (HERE / "socketio" / "store.js").read_text()
    inserts = re.findall(r"INSERT INTO (\w+)\s+\(([^)]+)\)", statements)
    assert len(inserts) > 5
    for table, columns in inserts:
        fields = models[table]._meta.concrete_fields
        required = {each.column for each in fields if not (each.null or each.db_returning)}
        assert required <= set(re.findall(r"\w+", columns)), table


@pytest.mark.parametrize("game", ["baccarat", "craps"])
@pytest.mark.parametrize(("ms", "expected"), [(300, (1.5, "met")), (302, (1.51, "missed"))])
def test_the_other_games_of_spots_are_judged_beside_roulette(game, ms, expected):
    report = Report(FULL, {}, io.StringIO())
    report.add("sqlite", "settle", [{"ms": 200}])
    report.add("sqlite", f"settle {game}", [{"ms": ms}])
    _roulette, judged = report.verdicts()
    assert (judged["value"], judged["verdict"]) == expected


@pytest.mark.parametrize(("ms", "expected"), [(30, (1.5, "met")), (31, (1.55, "missed"))])
def test_holdem_is_judged_beside_blackjack(ms, expected):
    report = Report(FULL, {}, io.StringIO())
    report.add("sqlite", "blackjack", [{"p99_ms": 20}])
    report.add("sqlite", "holdem", [{"p99_ms": ms}])
    _blackjack, judged = report.verdicts()
    assert (judged["value"], judged["verdict"]) == expected


def test_a_ratio_is_not_judged_without_its_rival():
    assert verdicts(FULL, "burst", "ms", sqlite=[1], channels=[100]) == []


@pytest.mark.parametrize("plan", [Plan(4, 1, 20), Plan(5, 0.5, 20)])
def test_fewer_runs_or_smaller_crowds_are_only_a_trial(plan):
    assert verdicts(plan, "settle", "ms", sqlite=[1]) == [(1, "met in a trial")]


def test_the_benchmarks_players_can_bet_and_their_history_can_be_padded(tmp_path):
    with closing(Casino(tmp_path)) as casino:
        furnish(casino, players=5)
        player = casino.start().visitor()
        login = json.loads((tmp_path / "logins.json").read_text())[-1]
        player.http.cookies["sessionid"] = login["session"]
        table = player.at_table("history")
        table.do("bet", spot="17", stake="0.10")
        table.do("ready")
        table.next("settled")
        casino.stop()
        assert casino.run("audit").returncode == 0

    database = tmp_path / "data" / "casino.sqlite3"
    padding.pad(database, range(1), players=5)
    padding.pad(database, range(1, 3), players=5)
    with closing(sqlite3.connect(database)) as db:
        stakes = db.execute("SELECT count(*) FROM cashier_transfer WHERE kind = 'stake'")
        assert stakes.fetchone() == (1 + 3 * padding.BETS_PER_ROUND,)
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
