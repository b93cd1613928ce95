"""The parts of `python -m benchmarks.tables` that need no Node."""

import io
import json
import sqlite3
from contextlib import closing

import pytest

from benchmarks.tables import padding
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
        ("throughput", "bets_per_second", [100], (1, "met")),
        ("throughput", "bets_per_second", [99], (0.99, "missed")),
        ("idle", "p50_ms", [5], (5, "missed")),
    ],
)
def test_a_target_is_judged_on_medians(row, figure, casino, expected):
    assert verdicts(FULL, row, figure, socketio=[90, 100, 500], sqlite=casino) == [expected]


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
