"""A pytest plugin: what cannot be tried on macOS or Windows skips there, and says why."""

import os
import signal
import sys
from pathlib import Path

import pytest

ON_LINUX, ON_WINDOWS = sys.platform == "linux", sys.platform == "win32"
TESTS = Path(__file__).parents[1]
# These cannot even be imported everywhere.
LINUX_ONLY = {
    "faults": "limits on a running process",
    "benchmarks": "the choice of a process's cores",
    "scaling/test_workers.py": "--workers",
}


def needs_linux(what):
    return pytest.mark.skipif(not ON_LINUX, reason=f"needs Linux, for {what}")


def needs_posix(what):
    return pytest.mark.skipif(ON_WINDOWS, reason=f"needs Linux or macOS, for {what}")


def is_private(path):
    """Windows has no modes. There a file is as private as the user's folder that it is in."""
    return ON_WINDOWS or path.stat().st_mode & 0o177 == 0


def pytest_make_collect_report(collector):
    for path, what in LINUX_ONLY.items():
        if not ON_LINUX and collector.path.is_relative_to(TESTS / path):
            why = (str(collector.path), 0, f"needs Linux, for {what}")
            return pytest.CollectReport(collector.nodeid, "skipped", why, [])
    return None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except AttributeError as error:
        if ON_WINDOWS and error.obj in (os, signal):
            pytest.skip(f"Windows has no {error.obj.__name__}.{error.name}")
        raise
