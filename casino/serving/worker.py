"""One of the processes of `casino serve --workers`. Its standard input is the supervisor's line."""

import os
import sys
import threading
from contextlib import suppress

from casino.cli import set_up

LINE = 0


def main(interface: str, port: str) -> None:
    threading.Thread(target=_end_with_supervisor, name="line", daemon=True).start()
    set_up()
    from casino.serving.server import serve_as_worker  # needs the apps loaded

    serve_as_worker(interface, int(port), on_ready=_report_ready)


def _report_ready() -> None:
    os.write(LINE, b".")


def _end_with_supervisor() -> None:
    """At once, to free the port for the next one. All that was acknowledged is on disk."""
    with suppress(OSError):
        os.read(LINE, 1)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
