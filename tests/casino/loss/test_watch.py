"""Whatever is done to the files of an open database, no commit to them is taken for good."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.db import connection

from casino.config import environment
from casino.config.sqlite.base import DatabaseWrapper
from casino.config.sqlite.watch import FileWatch, SQLiteFiles
from casino.loss.rescuing import Rescue
from casino.storage import archive, databases
from casino.storage.databases import query_value
from core.db_faults import Fault, Loss
from core.sql import DATABASE_DOWN
from tests.support.loss import stored_bytes
from tests.support.systems import needs_posix

harms_an_open_file = needs_posix("removing or emptying an open file")

ADD = "INSERT INTO bets VALUES (zeroblob(3000))"


def connected():
    return DatabaseWrapper(connection.settings_dict | environment.database())


def bet(database, meanwhile=lambda: None):
    query_value(database, "BEGIN IMMEDIATE")
    query_value(database, ADD)
    meanwhile()
    database.commit()


@pytest.fixture
def served(own_files, monkeypatch):
    """Twenty bets are in the file, and one in the log. `older` is a copy from before most."""
    watch, files, database = FileWatch(), SQLiteFiles.of(own_files / "casino.sqlite3"), connected()
    monkeypatch.setattr("casino.config.sqlite.base.watch", watch)
    monkeypatch.setattr("casino.config.environment.watch", watch)
    query_value(database, "CREATE TABLE bets (slip)")
    watch.begin(files.database)
    for number in range(20):
        bet(database)
        query_value(database, "PRAGMA wal_checkpoint(TRUNCATE)")
        if number == 3:
            with closing(sqlite3.connect(older := own_files.parent / "older")) as copy:
                database.connection.backup(copy)
    bet(database)
    yield SimpleNamespace(
        watch=watch, db=database, folder=own_files, older=older, **files._asdict()
    )
    database.close()
    watch.end()


def swap_folder(at):
    at.folder.rename(moved := at.folder.with_name("moved"))
    shutil.copytree(moved, at.folder)


MISHAPS = {
    "folder removed": (lambda at: shutil.rmtree(at.folder), Fault.GONE, "folder"),
    "folder renamed": (lambda at: at.folder.rename(f"{at.folder}2"), Fault.GONE, "folder"),
    "folder replaced": (swap_folder, Fault.REPLACED, "folder"),
    "file removed": (lambda at: at.database.unlink(), Fault.GONE, "database"),
    "file replaced": (lambda at: at.older.replace(at.database), Fault.REPLACED, "database"),
    "file emptied": (lambda at: os.truncate(at.database, 0), Fault.EMPTIED, "database"),
    "file cut": (lambda at: os.truncate(at.database, 8192), Fault.EMPTIED, "database"),
    "file copied over": (lambda at: shutil.copy(at.older, at.database), Fault.EMPTIED, "database"),
    "log removed": (lambda at: at.log.unlink(), Fault.GONE, "log"),
    "log replaced": (lambda at: at.older.replace(at.log), Fault.REPLACED, "log"),
    "log emptied": (lambda at: os.truncate(at.log, 0), Fault.EMPTIED, "log"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
@harms_an_open_file
def test_a_commit_fails_as_in_an_outage_and_nothing_is_made_or_changed(served, mishap):
    do, fault, what = MISHAPS[mishap]
    left = []

    def strike():
        do(served)
        left.extend([sorted(served.folder.parent.rglob("*")), stored_bytes(served.folder)])

    with pytest.raises(DATABASE_DOWN):
        bet(served.db, meanwhile=strike)
    assert served.watch.loss == (fault, getattr(served, what))
    served.db.close()
    for attempt in (connected().ensure_connection, environment.folder_lock):
        with pytest.raises(DATABASE_DOWN):
            attempt()
    served.watch.end()
    served.watch.keeper.close()
    assert [sorted(served.folder.parent.rglob("*")), stored_bytes(served.folder)] == left


@harms_an_open_file
def test_a_loss_during_the_commit_itself_fails_it(served):
    served.db.connection.set_trace_callback(lambda sql: sql == "COMMIT" and served.log.unlink())
    with pytest.raises(DATABASE_DOWN, match="removed"):
        bet(served.db)


@harms_an_open_file
def test_a_log_that_has_its_length_back_is_still_known_to_have_been_emptied(served):
    served.log.write_bytes(bytes(served.log.stat().st_size))
    with pytest.raises(DATABASE_DOWN, match="emptied"):
        served.watch.check_thoroughly()


def test_damage_that_a_query_comes_upon_is_a_loss_and_no_fault_of_the_query(served):
    with served.database.open("r+b") as file:
        file.seek(5 * 4096)
        file.write(b"\xff" * 20480)
    with closing(connected()) as fresh, pytest.raises(DATABASE_DOWN, match="is damaged"):
        query_value(fresh, "SELECT sum(length(hex(slip))) FROM bets")


def test_checkpoints_and_a_vacuum_shrink_the_files_and_are_no_loss(served):
    def tidy():
        with closing(sqlite3.connect(served.database, 20, isolation_level=None)) as other:
            other.executescript("DELETE FROM bets; VACUUM")
            for _ in range(10):
                other.executescript(f"{ADD}; PRAGMA wal_checkpoint(TRUNCATE)")

    size = served.database.stat().st_size
    with ThreadPoolExecutor() as pool:
        tidying = pool.submit(tidy)
        while not tidying.done():
            served.watch.check_thoroughly()
        tidying.result()
    bet(served.db)
    assert served.database.stat().st_size < size
    assert served.watch.loss is None


def test_a_clean_end_leaves_everything_in_the_one_file(served):
    served.db.close()
    served.watch.end()
    assert list(served.folder.iterdir()) == [served.database]
    with closing(sqlite3.connect(served.database)) as reopened:
        assert reopened.execute("SELECT count(*) FROM bets").fetchone() == (21,)


def test_every_connection_that_may_write_flushes_through_the_drives_cache(served, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "NAME", served.database)
    with (
        databases.unpooled_database() as own,
        databases.read_only_database(served.database) as read,
    ):
        for database in (served.db, own, read):
            pragmas = ("fullfsync", "checkpoint_fullfsync", "synchronous")
            assert [query_value(database, f"PRAGMA {name}") for name in pragmas] == [1, 1, 2]


@harms_an_open_file
def test_a_rescue_waits_for_room_and_takes_the_temporary_folder_if_it_must(served, monkeypatch):
    monkeypatch.setattr("casino.loss.rescuing.watch", served.watch)
    monkeypatch.setattr("tempfile.tempdir", str(temporary := served.folder.with_name("temporary")))
    served.folder.with_name("data-rescued").write_text("in the way")
    monkeypatch.setattr(settings, "SECRET_KEY", "read at the start")
    shutil.rmtree(served.folder)
    rescue, loss = Rescue(), Loss(Fault.GONE, served.folder)

    rescue.attempt(loss)
    assert (rescue.is_over, rescue.failure.code) == (False, "unwritable")
    temporary.mkdir()
    rescue.attempt(loss)

    assert (rescue.is_over, rescue.failure, rescue.is_temporary) == (True, None, True)
    archive.unpack(rescue.saved, temporary / "copy")
    with closing(sqlite3.connect(temporary / "copy")) as copy:
        assert copy.execute("SELECT count(*) FROM bets").fetchone() == (21,)
