"""Time `casino audit` and the ledger's export, and a player's bets while each of them runs.

    python -m benchmarks.long_jobs [--bets 166000] [--beside CHECKOUT] [--data FOLDER]

With `--beside`, the other checkout plays the rounds and is timed too, and this one gets a copy of
its data. A `--data` folder is filled only once, and is kept.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from benchmarks.commands import casino_in, measure, play_in
from tests.support.server import Casino, roulette

JOBS = {"Audit": ["audit"], "Export of the ledger": ["export", "ledger"]}
BETS_IN_A_ROUND, SECONDS_BETWEEN_BETS = 100, 0.1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bets", type=int, default=166_000)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    parser.add_argument("--data", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, closing(Casino(Path(name))) as casino:
        played = options.data or Path(name, "played")
        other = casino_in(played) | ({"PYTHONPATH": str(options.beside)} if options.beside else {})
        if not played.exists():
            play_in(other, options.bets)
        shutil.copytree(played, Path(name, "data"))
        casino.import_floor(roulette("meanwhile"))  # which also brings the data up to date
        ours = casino_in(Path(name, "data"))
        for title, job in JOBS.items():
            seconds = measure(title, ours, *job)
            if options.beside:
                times = measure(f"{title}, in {options.beside}", other, *job) / seconds
                sys.stdout.write(f"That is {times:.1f} times as long.\n")
        play_meanwhile(casino, ours)


def play_meanwhile(casino: Casino, env: dict[str, str]) -> None:
    casino.env["CASINO_BACKUP_MINUTES"] = "0"
    casino.run("close-day")  # as a casino that was running would have, day by day
    passport = {
        "document_type": "other",
        "document_number": "AB123456",
    }  # none of the earlier players'
    table = casino.start().guest("Meanwhile", buys="1000", **passport).at_table("meanwhile")
    with ThreadPoolExecutor(1) as aside:
        for title, job in JOBS.items():
            running, waits = aside.submit(measure, f"{title}, during play", env, *job), []
            while not running.done():
                began = time.perf_counter()
                table.do("bet", spot="red", stake="0.10")
                waits.append((time.perf_counter() - began) * 1000)
                time.sleep(SECONDS_BETWEEN_BETS)
                if len(waits) % BETS_IN_A_ROUND == 0:
                    table.do("ready")
                    table.next("opened")
            running.result()
            median, worst = statistics.median(waits), max(waits)
            sys.stdout.write(f"Bet to ack meanwhile: {median:.0f} ms, and {worst:.0f} at worst\n")


if __name__ == "__main__":
    main()
