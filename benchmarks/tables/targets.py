"""What the casino must reach on one core, with SQLite."""

import operator
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.tables.results import Results
from benchmarks.tables.scenarios import FULL_HOUSE, evening_row

JUDGED, RIVAL = "sqlite", "socketio-grouped"
COMPARISONS = {"under": operator.lt, "at most": operator.le, "at least": operator.ge}
COST = "server_cpu_us_per_bet"


class Target(NamedTuple):
    title: str
    row: str
    figure: str
    comparison: str
    limit: float
    unit: str
    relative_to: tuple[str, str] | None = None  # a server and its row

    def value(self, results: Results) -> float | None:
        if self.relative_to:
            return results.ratio(self.figure, (JUDGED, self.row), self.relative_to)
        return results.median(JUDGED, self.row, self.figure)

    def is_met_by(self, value: float) -> bool:
        return COMPARISONS[self.comparison](value, self.limit)


def _beside_rival(title: str, row: str, figure: str, comparison: str, limit: float) -> Target:
    return Target(title, row, figure, comparison, limit, "× grouped", (RIVAL, row))


def _tenfold(title: str, row: str, smaller: str) -> Target:
    return Target(title, row, COST, "at most", 1.3, "×", (JUDGED, smaller))


def _beside_roulette(title: str, row: str) -> Target:
    return Target(title, row, "ms", "at most", 1.5, "× roulette", (JUDGED, "settle"))


def _beside_blackjack(title: str, row: str) -> Target:
    return Target(title, row, "p99_ms", "at most", 1.5, "× blackjack", (JUDGED, "blackjack"))


def _of_an_evening(name: str, *parts: str) -> Iterator[Target]:
    for part in parts:
        title = (row := evening_row(name, FULL_HOUSE, part)).capitalize()
        yield Target(f"{title}: pages' p95", row, "slowest_p95_ms", "under", 1000, "ms")
        yield Target(f"{title}: refused", row, "refused", "at most", 0, "")
        yield Target(f"{title}: a bet's p99", row, "bet_p99_ms", "under", 250, "ms")


TARGETS = [
    _beside_rival("A spin reaches 1,000 sockets", "spin to 1,000", "ms", "at most", 1.25),
    _beside_rival("A spin reaches 5,000 sockets", "spin to 5,000", "ms", "at most", 1.25),
    _beside_rival("Durable bets a second", "throughput", "bets_per_second", "at least", 0.6),
    _beside_rival("Durable bets, p99", "throughput", "p99_ms", "at most", 2),
    _beside_rival("1,000 bets at once, the last ack", "burst", "ms", "at most", 1.7),
    Target("10,000 bets settled and told", "settle", "ms", "under", 500, "ms"),
    _beside_roulette("Baccarat, 5,000 bets settled and told", "settle baccarat"),
    _beside_roulette("Craps, a roll for 10,000 bets told", "settle craps"),
    Target("Bet to ack at an idle table, p50", "idle", "p50_ms", "under", 5, "ms"),
    _beside_rival("The same, beside the peer", "idle", "p50_ms", "at most", 2),
    Target("Memory per seated socket", "memory", "kb_per_socket", "under", 40, "kB"),
    Target("Blackjack, choice to broadcast, p99", "blackjack", "p99_ms", "under", 50, "ms"),
    _beside_blackjack("Hold'em, action to broadcast, p99", "holdem"),
    Target("1,000 sockets reconnect", "reconnect", "ms", "under", 5000, "ms"),
    _tenfold("Cost per bet, ten times the players", "2,000 players", "200 players"),
    _tenfold("Cost per bet, ten times the history", "history × 10", "history"),
    *_of_an_evening("night", "playing", "last orders", "results at once", "own results"),
    *_of_an_evening("house", "playing", "last orders", "results at once", "cashing out"),
    Target("Soak, growth of memory", "soak", "memory_growth", "at most", 1.05, "×"),
    Target("Soak, the latest deadline", "soak", "latest_ms", "at most", 100, "ms"),
    Target("From `casino serve` to ready", "start", "ms", "under", 2000, "ms"),
]
