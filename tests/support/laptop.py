"""What a host's laptop does to a running casino: it sleeps, and its clock is changed."""

import ctypes
import mmap
import os
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil


class WallClock:
    """The date and time of all the casino's processes, from its next start. They jump together."""

    def __init__(self, casino):
        path = casino.folder / "wall-clock"
        path.write_bytes(bytes(8))
        with path.open("r+b") as file:
            self._lead = ctypes.c_int64.from_buffer(mmap.mmap(file.fileno(), 0))
        paths = [str(Path(__file__).with_name("wall_clock")), casino.env.get("PYTHONPATH")]
        casino.env |= {
            "WALL_CLOCK_FILE": str(path),
            "PYTHONPATH": os.pathsep.join(filter(None, paths)),
        }

    def now(self):
        return datetime.now(UTC) + timedelta(seconds=self._lead.value / 1e9)

    def jump(self, seconds):
        self._lead.value += round(seconds * 1e9)


@contextmanager
def suspended(*processes):
    try:
        for process in processes:
            process.suspend()
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def asleep(casino):
    server = psutil.Process(casino.process.pid)
    return suspended(server, *server.children(recursive=True))
