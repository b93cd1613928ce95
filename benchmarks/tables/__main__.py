"""Measure the casino's tables beside Socket.IO and the plain Channels pattern.

python -m benchmarks.tables
"""

import argparse
import json
import os
import signal
import sys

from benchmarks.tables import Failure, machine, node, turns
from benchmarks.tables.report import LEAST_RUNS, SOAK_MINUTES, Report
from benchmarks.tables.scenarios import GUESTS, SCENARIOS, Plan
from benchmarks.tables.servers import SERVERS


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.tables", description=__doc__.splitlines()[0]
    )
    add = parser.add_argument
    for option, names in (("--servers", list(SERVERS)), ("--scenarios", list(SCENARIOS))):
        add(option, nargs="+", choices=names, default=names, metavar="NAME", help=", ".join(names))
    add("--runs", type=int, default=LEAST_RUNS, help="counted runs of each row (%(default)s)")
    add("--soak-minutes", type=float, default=SOAK_MINUTES, help="0 leaves it out (%(default)s)")
    add("--guests", type=int, nargs="+", default=GUESTS, metavar="N", help="of each evening")
    add("--scale", type=float, default=1, help="shrink every crowd for a trial, such as 0.1")
    add("--json", action="store_true", help="print JSON, and the words on standard error")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if not all(1 <= guests <= 5000 for guests in options.guests):
        parser.error("--guests must be from 1 to 5000")
    if not 0 < options.scale <= 1:
        parser.error("--scale must be above 0, and at most 1")
    if not 0 <= options.soak_minutes <= 12 * 60:
        parser.error("--soak-minutes must be from 0 to 720")
    scenarios = [name for name in options.scenarios if name != "soak" or options.soak_minutes]
    options.schedule = list(turns.turns(options.servers, scenarios))
    if not options.schedule:
        parser.error("none of these scenarios runs on these servers")
    return options


def main() -> int:
    options = read_options()
    for name in [name for name in os.environ if name.startswith("CASINO_")]:
        del os.environ[name]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed casino starts from bytecode
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    node.install()
    cores = machine.Cores()
    machine.allow_many_sockets()
    plan = Plan(options.runs, options.scale, options.soak_minutes, options.guests)
    report = Report(plan, machine.describe(), sys.stderr if options.json else sys.stdout)
    report.begin()
    try:
        turns.take(options.schedule, cores, report)
    except KeyboardInterrupt:
        report.fail("to finish: it was interrupted.")
    report.end()
    if options.json:
        sys.stdout.write(json.dumps(report.as_json(), indent=2) + "\n")
    return 0 if report.results.are_sound else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as failure:
        sys.exit(str(failure))
