"""A process that has frozen holds up no other for long."""

import subprocess
import sys

from casino import closing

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
