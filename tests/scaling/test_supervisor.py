"""The supervisor, over stand-ins that start in an instant."""

import os
import signal
import sys

import pytest

from casino.serving import supervisor
from casino.serving.supervisor import Supervisor
from core.refusals import Refusal
from tests.support.systems import needs_posix

pytestmark = needs_posix("workers that are shell scripts")


@pytest.fixture
def supervise(tmp_path, monkeypatch):
    """Runs a supervisor whose workers are this shell script, in which fd 0 is the line."""
    monkeypatch.setattr(supervisor, "BEAT_SECONDS", 0.005)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "worker"))
    monkeypatch.chdir(tmp_path)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def run(script, on_ready=lambda: None, count=1):
        (tmp_path / "worker").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "worker").chmod(0o700)
        Supervisor(count, []).run(on_ready)

    yield run
    for number, handler in handlers.items():
        signal.signal(number, handler)


def interrupt():
    signal.raise_signal(signal.SIGINT)


def test_a_worker_that_keeps_dying_is_replaced_ever_more_slowly(supervise, monkeypatch, caplog):
    monkeypatch.setattr(supervisor, "PAUSES", (0, 0.01, 0.02))
    supervise(
        'echo >> lives; [ "$(wc -l < lives)" -le 4 ] && kill -9 $$; printf . >&0; exec cat',
        on_ready=interrupt,
    )
    assert [record.args[-1] for record in caplog.records] == [0, 0.01, 0.02, 0.02]


def test_a_worker_that_falls_silent_is_replaced(supervise, monkeypatch, caplog):
    monkeypatch.setattr(supervisor, "SILENT_SECONDS", 0.05)
    first = "[ -e lived ] || { touch lived; printf . >&0; kill -STOP $$; }"
    supervise(f"{first}; kill -INT $PPID; exec cat")
    silent, ended = (record.getMessage() for record in caplog.records)
    assert ("has been silent" in silent, "status -9" in ended) == (True, True)


def test_a_worker_that_cannot_start_keeps_the_casino_shut(supervise):
    with pytest.raises(Refusal, match="could not start"):
        supervise("exit 1", on_ready=pytest.fail, count=2)


def test_a_worker_that_will_not_stop_is_killed(supervise, monkeypatch, tmp_path):
    monkeypatch.setattr(supervisor, "STOPPING_SECONDS", 0.05)
    supervise("trap '' TERM; echo $$ > pid; printf . >&0; exec sleep 600", on_ready=interrupt)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
