"""Put real casinos through faults while bots play, and check the books after each."""

import argparse
import json
import shutil
import signal
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.faults.faults import plan
from tests.faults.figures import Figures, as_lines
from tests.faults.setups import SETUPS
from tests.faults.trial import Trial


def main():
    for number in (signal.SIGINT, signal.SIGTERM):  # so that no server is left behind
        signal.signal(number, signal.default_int_handler)
    options, began = _read_options(), time.monotonic()
    folder, stopping = Path(tempfile.mkdtemp(prefix="casino-faults-")), threading.Event()
    plans = plan([options.only] if options.only else list(SETUPS), options.faults, options.seed)

    def run(name):
        setup = SETUPS[name](folder / name)
        trial = Trial(setup, options.seed, lambda progress: _say(f"{name}, {progress}"), stopping)
        return trial.run(plans[name])

    with ThreadPoolExecutor() as pool:
        try:
            figures = sum(pool.map(run, plans), Figures())
        except KeyboardInterrupt:
            stopping.set()
            pool.shutdown()
            shutil.rmtree(folder)
            sys.exit(130)
    summary = {"seed": options.seed, "seconds": round(time.monotonic() - began)} | figures.summary()
    text = json.dumps(summary, indent=2) if options.json else "\n".join(as_lines(summary))
    sys.stdout.write(f"{text}\n")
    if figures.findings:
        sys.exit(f"FAILED with seed {options.seed}. The casinos' logs are in {folder}.")
    shutil.rmtree(folder)


def _read_options():
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--faults", type=int, default=15, help="how many in all; 15 by default")
    parser.add_argument("--seed", type=int, default=1, help="draws the faults; 1 by default")
    parser.add_argument("--only", choices=SETUPS, help="run one of the two casinos")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    options = parser.parse_args()
    if options.faults < 1:
        parser.error("--faults must be at least 1")
    return options


def _say(progress):
    sys.stderr.write(f"{progress}\n")


if __name__ == "__main__":
    main()
