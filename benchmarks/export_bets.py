"""Time `casino export bets`, after real rounds of roulette with one command for each bet.

python -m benchmarks.export_bets [--bets 100000]
"""

import argparse
import random
import subprocess
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from benchmarks.commands import casino_in, measure

PLAYERS = 30
BETS_EACH = 3  # in a round

_FILL = "import django; django.setup(); from benchmarks.export_bets import fill; fill({})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bets", type=int, default=100_000)
    bets = parser.parse_args().bets
    with tempfile.TemporaryDirectory() as name:
        casino = casino_in(Path(name))
        subprocess.run([sys.executable, "-c", _FILL.format(bets)], env=casino, check=True)
        measure(f"Export of {bets:,} bets", casino, "export", "bets")


def fill(bets: int) -> None:
    import time_machine
    from django.utils import timezone

    from casino.setup.opening import prepare
    from games.live.writer import batch
    from tests.support.house import Worker, guest, set_floor

    dice, spots = random.Random(1), ["red", "black", "odd", "dozen-1", "17", "17-20"]
    with time_machine.travel(timezone.now() - timedelta(days=30), tick=False) as clock:
        prepare()
        set_floor(starting_purse="100000")
        players = [guest(f"Guest{number}", "100000") for number in range(PLAYERS)]
        wheel = Worker("european")
        for _round in range(bets // (PLAYERS * BETS_EACH)):
            bet = {"stake": "1", "round": wheel.round}
            each_bet = players * BETS_EACH
            orders = [wheel.order(by, "bet", spot=dice.choice(spots), **bet) for by in each_bet]
            answers = batch.commit([*orders], wheel.cache).answers
            assert all(isinstance(answer, dict) for _order, answer in answers)
            for _deadline in ("betting", "pause"):
                clock.move_to(wheel.row.deadline)
                wheel.tick()


if __name__ == "__main__":
    main()
