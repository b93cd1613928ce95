"""A backup needs no right to write in the data folder."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from casino.storage import archive
from tests.support.backups import FIRST_BACKUP
from tests.support.systems import ON_LINUX, needs_posix

# Permissions bind root once it lacks the right to override them.
BOUND = ("setpriv", "--bounding-set=-dac_override") if ON_LINUX and os.geteuid() == 0 else ()


@pytest.mark.parametrize("beside", [[], ["-wal"], ["-wal", "-shm"]], ids=str)
@needs_posix("a folder that cannot be written in")
def test_it_has_every_commit_and_changes_nothing(empty, tmp_path, beside):
    casino, live = empty(), tmp_path / "casino.sqlite3"
    casino.data.mkdir()
    archive.unpack(FIRST_BACKUP, live)
    with closing(sqlite3.connect(live)) as database:
        database.executescript(
            "PRAGMA journal_mode=WAL; UPDATE accounts_player SET address = 'New'"
        )
        if not beside:
            database.execute("PRAGMA wal_checkpoint")
        for suffix in ("", *beside):
            shutil.copy(f"{live}{suffix}", casino.data)
    before = {file: file.read_bytes() for file in casino.data.iterdir()}
    for each in (*before, casino.data):
        each.chmod(0o500)
    casino.command = (*BOUND, *casino.command)

    casino.does("backup", "copy.zip")

    assert {file: file.read_bytes() for file in casino.data.iterdir()} == before
    archive.unpack(casino.folder / "copy.zip", copy := tmp_path / "copy")
    with closing(sqlite3.connect(copy)) as database:
        assert set(database.execute("SELECT address FROM accounts_player")) == {("New",)}
