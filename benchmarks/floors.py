"""Time the largest floor: how soon it can be played on, and what its idle tables cost.

    python -m benchmarks.floors

It serves a temporary casino on loopback.
"""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.pages import casino_in
from tests.support.server import Casino, roulette

IN_A_FILE, IDLE_SECONDS = 1000, 20


def say(what: str, figure: str) -> None:
    sys.stdout.write(f"{what}: {figure}\n")


def lay_out(casino: Casino, count: int) -> None:
    casino.import_floor(roulette("played"), commands_per_second=1000)
    [(present,)] = casino.sql("SELECT count(*) FROM games_table")
    tables = [roulette(f"idle-{number}") for number in range(count - present)]
    for first in range(0, len(tables), IN_A_FILE):
        casino.import_floor(*tables[first : first + IN_A_FILE])


def is_all_loaded(casino: Casino) -> bool:
    return not casino.sql("SELECT 1 FROM games_table WHERE game != 'slots' AND round_id IS NULL")


def measure(casino: Casino) -> None:
    began, waits = time.monotonic(), []
    guest = casino.guest("Ana", buys="1000")
    table = guest.at_table("played")
    while True:
        asked = time.monotonic()
        table.do("bet", spot="red", stake="0.10")
        waits.append(time.monotonic() - asked)
        if len(waits) == 1:
            say("From the start to a new guest's first bet", f"{time.monotonic() - began:.1f} s")
        time.sleep(0.1)
        if is_all_loaded(casino):
            break
    say("… to the last table's first round", f"{time.monotonic() - began:.1f} s")
    median, worst = statistics.median(waits) * 1000, max(waits) * 1000
    say("Bet to ack meanwhile", f"median {median:.0f} ms, worst {worst:.0f} ms")
    table.do("ready")
    table.next("settled")
    table.connection.close()
    guest.get("/")  # which compiles its templates
    asked = time.monotonic()
    guest.get("/")
    say("The lobby", f"{(time.monotonic() - asked) * 1000:.0f} ms")

    server = psutil.Process(casino.process.pid)
    server.cpu_percent()
    time.sleep(IDLE_SECONDS)
    say("Idle", f"{server.cpu_percent():.1f}% of a core, {server.memory_info().rss / 1e6:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=2000)
    count = parser.parse_args().tables
    with tempfile.TemporaryDirectory(prefix="casino-benchmark-") as folder:
        casino = casino_in(Path(folder))
        try:
            lay_out(casino, count)
            measure(casino.start())
        finally:
            casino.close()


if __name__ == "__main__":
    main()
