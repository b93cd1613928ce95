"""The servers take turns: only one is running at any moment."""

import tempfile
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.tables import Failure
from benchmarks.tables.machine import Cores
from benchmarks.tables.report import Report
from benchmarks.tables.scenarios import SCENARIOS, SEATS
from benchmarks.tables.servers import SERVERS, CasinoServe, Server

LOG_SHOWN = 2000  # characters, from its end

COMPARED = ["broadcast", "throughput", "burst", "idle"]
# Each turn has a fresh casino. The targets come first, so that a run cut short is still of use.
# Blackjack and hold'em each end a turn, since the clock goes on playing out their hands.
TURNS = [
    ("socketio", COMPARED),
    ("socketio-grouped", COMPARED),
    ("sqlite", [*COMPARED, "settle", "reconnect", "players", "start", "blackjack"]),
    ("sqlite", ["holdem"]),
    ("sqlite", ["history"]),
    ("sqlite", ["night", "house"]),
    ("postgres", [*COMPARED, "settle", "reconnect", "start", "blackjack"]),
    ("postgres", ["holdem"]),
    ("channels", COMPARED),
    ("sqlite", ["soak"]),
]
AUDITED_APART = {
    "holdem": "after hold'em",
    "night": "after an evening",
    "house": "after an evening",
    "soak": "after the soak",
}


def turns(servers: Collection[str], scenarios: Collection[str]) -> Iterator[tuple[str, list[str]]]:
    for server, possible in TURNS:
        if server in servers and (chosen := [name for name in possible if name in scenarios]):
            yield server, chosen


def take(schedule: list[tuple[str, list[str]]], cores: Cores, report: Report) -> None:
    most = max(SCENARIOS[name].players for _, names in schedule for name in names)
    players = report.plan.size(most) + SEATS  # a scaled crowd is rounded up to whole tables
    with tempfile.TemporaryDirectory(prefix="casino-benchmark-") as folder:
        for number, (name, scenarios) in enumerate(schedule):
            with ExitStack() as cleanup:
                server = SERVERS[name](Path(folder, str(number)), cores)
                try:
                    server.prepare(Path(folder, "template"), players, cleanup)
                except Failure as failure:
                    report.fail(f"{name}: {failure}")
                    continue
                cleanup.callback(server.stop)
                for scenario in scenarios:
                    _measure(name, server, scenario, report)
                server.stop()
                if isinstance(server, CasinoServe) and scenarios != ["history"]:  # which is made up
                    turn = f"{name} {AUDITED_APART.get(scenarios[0], '')}".rstrip()
                    report.results.audits[turn] = server.audit()


def _measure(name: str, server: Server, scenario: str, report: Report) -> None:
    try:
        if not server.is_running:
            server.start()
        for row, runs in SCENARIOS[scenario].run(server, report.plan):
            report.add(name, row, runs)
    except Failure as failure:
        report.fail(f"{name}, {scenario}: {failure}\n{server.casino.output[-LOG_SHOWN:]}")
        server.stop()  # the next scenario must not meet what this one has left
