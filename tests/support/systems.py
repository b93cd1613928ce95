"""A pytest plugin: what cannot be tried on macOS or Windows skips there, and says why."""

import os
import signal
import sys
from pathlib import Path

import pytest

ON_LINUX, ON_WINDOWS = sys.platform == "linux", sys.platform == "win32"
FAULTS = Path(__file__).parents[1] / "faults"


def needs_linux(what):
    return pytest.mark.skipif(not ON_LINUX, reason=f"needs Linux, for {what}")


def needs_posix(what):
    return pytest.mark.skipif(ON_WINDOWS, reason=f"needs Linux or macOS, for {what}")


def is_private(path):
    """Windows has no modes. There a file is as private as the user's folder that it is in."""
    return ON_WINDOWS or path.stat().st_mode & 0o177 == 0


def pytest_make_collect_report(collector):
    if collector.path.is_relative_to(FAULTS) and not ON_LINUX:
        why = (str(FAULTS), 0, "needs Linux, to limit a running process")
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
