"""The process that takes one automatic backup. It writes a refusal to standard output, as JSON.

On a thread of the server, that work would share the interpreter's lock with every bet.
"""

import json
import os
import signal
import sys

import django

NICENESS = 10  # behind the bets, and yet not starved on a busy machine


def main(kind: str) -> None:
    if sys.platform != "win32":  # where it is started with a low priority
        os.nice(NICENESS)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it tidies up
    django.setup()
    from casino.backups import automatic
    from casino.storage import series
    from core.refusals import Refusal  # these need the apps loaded

    try:
        automatic.take_next(series.BackupKind(kind))
    except Refusal as refusal:
        json.dump([refusal.message, refusal.details], sys.stdout, default=str)
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
