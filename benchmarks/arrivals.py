"""Does a running table stutter while a party arrives?

    python -m benchmarks.arrivals

One player bets ten times a second at a wheel that spins every second: first in an empty house, and
then while 150 guests each load the registration page, register, buy chips, load that table's page
with all its files and open its socket, within a minute. It serves a temporary casino on loopback.
"""

import argparse
import multiprocessing
import os
import platform
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urljoin

from tests.support.clients import Visitor
from tests.support.people import registration
from tests.support.server import Casino, roulette

BET_EVERY = 0.1
QUIET_SECONDS = 15
STAYING: list[Visitor] = []
LINKED_FILE = re.compile(
    r'(?:href|src)="(/static/[^"]+|/catalog[^"]*)"|^import .*"(\.[^"]+)";', re.MULTILINE
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--guests", type=int, default=150)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("CASINO_")]:
        del os.environ[name]
    say(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
    )
    with tempfile.TemporaryDirectory(prefix="casino-benchmark-") as folder:
        casino = Casino(Path(folder))
        casino.import_floor(roulette("busy", betting_seconds=1, result_seconds=0))
        try:
            measure(casino.start(), options.guests, options.seconds)
        finally:
            casino.close()


def measure(casino: Casino, guests: int, seconds: float) -> None:
    table = casino.guest("Regular", buys="1000", document_number="12345678Z").at_table("busy")
    say(f"{'ms':44}{'median':>8}{'p99':>8}{'worst':>8}")
    end = time.monotonic() + QUIET_SECONDS
    play(table, "empty house", lambda: time.monotonic() < end)
    # In a process of their own, so that they do not hold up the measuring.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        party = pool.apply_async(arrive_all, (casino.url, guests, seconds))
        play(table, "party arriving", lambda: not party.ready())
        show("A guest, from the door to a snapshot", party.get())


def play(table, label: str, goes_on) -> None:
    answers, start = [], len(table.heard)
    while goes_on():
        sent = time.perf_counter()
        if table.ask("bet", spot="red", stake="0.10")["type"] == "ack":
            answers.append((time.perf_counter() - sent) * 1000)
        time.sleep(BET_EVERY)
    heard = table.heard[start:]
    due = {each["round"]: each["clock"]["deadline"] for each in heard if each["type"] == "clock"}
    spins = [each for each in heard if each["type"] == "settled" and each["round"] in due]
    show(f"Bet to ack, {label}", answers)
    show(f"Spin after its deadline, {label}", [each["now"] - due[each["round"]] for each in spins])


def arrive_all(url: str, guests: int, seconds: float) -> list[float]:
    start = time.monotonic()

    def arrive_in_turn(number: int) -> float:
        time.sleep(max(0, start + number * seconds / guests - time.monotonic()))
        return arrive(Visitor(url), f"Guest{number}")

    with ThreadPoolExecutor(guests) as threads:
        return list(threads.map(arrive_in_turn, range(guests)))


def arrive(guest: Visitor, nickname: str) -> float:
    start, cached = time.perf_counter(), set()
    load(guest, "/register/", cached)
    assert guest.post("/register/", **registration(nickname)).status_code == 302
    load(guest, "/", cached)
    assert guest.buy("100").status_code == 302
    load(guest, "/tables/busy/", cached)
    guest.open_socket("/ws/bulletin/")
    guest.at_table("busy")  # and stays, hearing every round
    STAYING.append(guest)
    return (time.perf_counter() - start) * 1000


def load(guest: Visitor, path: str, cached: set[str]) -> None:
    """A page and every file that it links or imports, as a browser with a cache would."""
    for linked, imported in LINKED_FILE.findall(guest.get(path).raise_for_status().text):
        if (file := urljoin(path, linked or imported)) not in cached:
            cached.add(file)
            load(guest, file, cached)


def show(name: str, times: list[float]) -> None:
    p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
    say(f"{name:44}{statistics.median(times):8.0f}{p99:8.0f}{max(times):8.0f}")


def say(line: str) -> None:
    sys.stdout.write(f"{line}\n")


if __name__ == "__main__":
    main()
