"""A process that has frozen holds up no other for long."""

import socket
import subprocess
import sys

import pytest

from casino.actions import closing
from tests.support.systems import needs_linux

HOLD = (
    "import filelock, sys; lock = filelock.FileLock(sys.argv[1]); lock.acquire(); print(); input()"
)


def test_the_chores_do_not_wait_for_the_folder_without_end(house, tmp_path, monkeypatch):
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(closing, "SECONDS_FOR_THE_FOLDER", 0.1)
    command = [sys.executable, "-u", "-c", HOLD, tmp_path / "lock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert not closing.write_earnings_file()
        holder.communicate(b"\n")
    assert closing.write_earnings_file()


@needs_linux("workers")
@pytest.mark.own_database
def test_a_worker_that_runs_keeps_saying_so(casino):
    line, far_end = socket.socketpair()
    with line, far_end:
        command = [sys.executable, "-m", "casino.worker", "127.0.0.1", "0"]
        worker = subprocess.Popen(command, stdin=far_end.fileno(), env=casino.env)
        line.settimeout(60)
        assert [line.recv(1) for _report in range(2)] == [b".", b"."]
    assert worker.wait(30) == 1
