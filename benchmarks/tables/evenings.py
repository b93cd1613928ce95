"""An evening with real pages: guests arrive, play, look around, and all want the results.

A page is timed from its request to its last byte, with any redirect. `files` is the wait after
that for the styles and scripts that the phone has not had yet, and `snapshot` the wait for a
table's socket. `bet` is any command that is accepted, until its `ack`.
"""

import math
import sys
import time
from collections.abc import Iterator, Sequence
from typing import Any

from benchmarks.tables import Failure
from benchmarks.tables.load import Figures, Load
from benchmarks.tables.servers import CasinoServe
from benchmarks.tables.venues import NIGHT, House, Night, Venue

ARRIVING_SECONDS = 120
FULL_HOUSE_SECONDS = 60
UNHURRIED_SECONDS = 10
NO_PAGES = ("files", "snapshot", "bet", "no")

Parts = Iterator[tuple[str, Figures]]


class Evening:
    def __init__(self, venue: Venue, load: Load) -> None:
        self._venue, self._load = venue, load

    def play(self, plan: dict[str, Any], pace: float) -> Parts:
        """`pace` shortens it for a trial."""
        arrive, seconds = ARRIVING_SECONDS * pace, (ARRIVING_SECONDS + FULL_HOUSE_SECONDS) * pace
        yield "playing", self.step("evening", **plan, arrive=arrive, seconds=seconds)
        self._venue.call_last_orders()
        yield "last orders", self.step("untilOver")

    def step(self, name: str, **options: Any) -> Figures:
        server = self._venue.server
        began, spent = time.monotonic(), server.cpu_seconds()
        notes = self._load.notes_on(name, **options)
        sys.stderr.writelines(f"Refused: {each}\n" for each in sorted(set(notes["refusals"]))[:5])
        busy = (server.cpu_seconds() - spent) / (time.monotonic() - began)
        return figures_of(notes["times"], notes["refusals"]) | {"server_cpu": busy}


def at_a_night(server: CasinoServe, guests: int, pace: float) -> Parts:
    plan = (venue := Night(server, guests)).open()
    with Load(server) as load:
        yield from (evening := Evening(venue, load)).play(plan, pace)
        results = f"/nights/{NIGHT}/"
        yield "results at once", evening.step("rush", kind="standings", path=results, within=0)
        own = {"kind": "my_night", "path": f"{results}me/", "within": UNHURRIED_SECONDS}
        yield "own results", evening.step("rush", **own)
    _check_the_books(server)


def in_the_house(server: CasinoServe, guests: int, pace: float) -> Parts:
    plan = (venue := House(server, guests)).open()
    with Load(server) as load:
        yield from (evening := Evening(venue, load)).play(plan, pace / 2)  # they need no ticket
        standings = {"kind": "standings", "path": "/standings/", "within": 0}
        yield "results at once", evening.step("rush", **standings)
        yield "cashing out", evening.step("cashOut", within=UNHURRIED_SECONDS)
    _check_the_books(server)


def figures_of(times: dict[str, list[float]], refusals: Sequence[str]) -> Figures:
    p95 = {kind: _percentile(each, 95) for kind, each in sorted(times.items()) if kind != "no"}
    pages = {kind: each for kind, each in times.items() if kind not in NO_PAGES}
    figures = {"pages": float(sum(map(len, pages.values()))), "refused": len(refusals)}
    if pages:
        figures["slowest_p95_ms"] = max(p95[kind] for kind in pages)
    if bets := times.get("bet"):
        figures |= {"commands": len(bets), "bet_p99_ms": _percentile(bets, 99)}
    return figures | {f"{kind}_p95_ms": ms for kind, ms in p95.items()}


def _percentile(times: Sequence[float], percent: int) -> float:
    return sorted(times)[math.ceil(len(times) * percent / 100) - 1]


def _check_the_books(server: CasinoServe) -> None:
    if server.casino.has_logged_an_error:
        raise Failure("The casino logged an error.")
    if not (audit := server.audit())["passed"]:
        raise Failure(str(audit["says"]))
