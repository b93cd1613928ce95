"""Time `casino export bets`, after real rounds of roulette with one command for each bet.

python -m benchmarks.export_bets [--bets 100000]
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.commands import casino_in, measure, play_in


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bets", type=int, default=100_000)
    bets = parser.parse_args().bets
    with tempfile.TemporaryDirectory() as name:
        casino = casino_in(Path(name))
        play_in(casino, bets)
        measure(f"Export of {bets:,} bets", casino, "export", "bets")


if __name__ == "__main__":
    main()
