"""The two cores: one for whichever server is measured, one for the load client."""

import os
import platform
import re
import resource
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.tables import Failure

OPEN_FILES = 16_384


class Cores:
    def __init__(self) -> None:
        if not hasattr(os, "sched_getaffinity") or len(os.sched_getaffinity(0)) < 2:
            raise Failure("The benchmark needs Linux and two cores.")
        self.client, *_, self.server = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {self.client})

    @contextmanager
    def for_the_server(self) -> Iterator[None]:
        """Processes started in here stay on the server's core, with their threads and children."""
        os.sched_setaffinity(0, {self.server})
        try:
            yield
        finally:
            os.sched_setaffinity(0, {self.client})


def allow_many_sockets() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))


def describe() -> dict[str, object]:
    model = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())
    folder = Path(tempfile.gettempdir()).resolve()
    mounts = [m for m in psutil.disk_partitions(all=True) if folder.is_relative_to(m.mountpoint)]
    return {
        "processor": model[1] if model else platform.machine(),
        "cores": os.cpu_count(),
        "load": round(os.getloadavg()[0], 1),
        # On tmpfs nothing is durable, and a commit costs nothing.
        "file system": max(mounts, key=lambda mount: len(mount.mountpoint)).fstype,
        "Python": platform.python_version(),
        "Node": subprocess.check_output(["node", "--version"], text=True).strip(),
    }
