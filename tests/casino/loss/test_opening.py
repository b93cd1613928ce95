"""A database that is found lost is refused as it is, with a way back that works."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from casino.storage import archive, series
from casino.storage.integrity import loss_of_file
from core.db_faults import Fault
from tests.support.backups import FIRST_BACKUP, StoredCasino
from tests.support.loss import follow, stored_bytes


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def leave_a_log(file):
    """As after a crash: the last commit is in the log alone."""
    with closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA journal_mode=WAL; UPDATE accounts_player SET address = 'x'")
        kept = stored_bytes(file.parent)
    file.write_bytes(kept[0])
    file.with_name(f"{file.name}-wal").write_bytes(kept[1])


def garble(file, at):
    with file.open("r+b") as opened:
        opened.seek(at)
        opened.write(b"\xff" * 8192)


@pytest.fixture
def file(own_files, monkeypatch):
    archive.unpack(FIRST_BACKUP, path := own_files / "casino.sqlite3")
    run_sql(path, "PRAGMA journal_mode=WAL")
    monkeypatch.setitem(connection.settings_dict, "NAME", path)
    return path


RUINS = {
    "removed": (lambda file: file.unlink(), Fault.GONE),
    "emptied": (lambda file: os.truncate(file, 0), Fault.EMPTIED),
    "halved": (lambda file: os.truncate(file, file.stat().st_size // 8192 * 4096), Fault.DAMAGED),
    "its start garbled": (lambda file: garble(file, 0), Fault.DAMAGED),
    "its end garbled": (lambda file: garble(file, file.stat().st_size - 8192), Fault.DAMAGED),
}


@pytest.mark.parametrize("has_log", [False, True])
@pytest.mark.parametrize("ruin", RUINS)
def test_a_ruin_is_found_and_neither_it_nor_its_log_is_changed(file, ruin, has_log):
    do, fault = RUINS[ruin]
    (file.parent / "opened-sqlite").touch()
    if has_log:
        leave_a_log(file)
    assert loss_of_file(file) is None
    do(file)
    before = stored_bytes(file.parent)
    assert bool(before[1]) == has_log
    assert loss_of_file(file) == (fault, file)
    assert stored_bytes(file.parent) == before


def test_one_missing_byte_is_damage(file):
    os.truncate(file, file.stat().st_size - 1)
    assert loss_of_file(file) == (Fault.DAMAGED, file)


@pytest.mark.parametrize(
    "script", ["DELETE FROM cashier_cashierpolicy", "DROP TABLE cashier_cashierpolicy"]
)
def test_a_database_without_a_casino_is_an_interrupted_start_unless_one_was_there(file, script):
    run_sql(file, script)
    (file.parent / "secret-key").write_text("made before the casino is opened")
    assert loss_of_file(file) is None
    (file.parent / "opened-sqlite").touch()
    assert loss_of_file(file) == (Fault.NO_ROWS, file)


@pytest.mark.parametrize("sign", ["secret-key", "earnings.csv", "setup-token"])
def test_the_folder_of_a_release_that_left_no_mark_shows_its_casino_too(file, sign):
    os.truncate(file, 0)
    assert loss_of_file(file) is None  # a first start that got no further
    (file.parent / sign).write_text("left")
    assert loss_of_file(file) == (Fault.EMPTIED, file)
    (file.parent / "opened-postgres-0123456789").touch()  # whose the sign may be
    assert loss_of_file(file) is None


@pytest.mark.own_database
def test_commands_refuse_it_until_it_is_given_up_on_purpose(casino):
    data = casino.folder / "data"
    assert "Nothing is wrong" in casino.run("start-afresh").stderr
    (data / "casino.sqlite3").write_text(ruin := "not a database" * 512)
    for command in (["serve", "--port", "0"], ["backup", "copy.zip"]):
        done = casino.run(*command)
        assert (done.returncode, done.stdout) == (1, "")
        assert done.stderr.startswith(f"{data / 'casino.sqlite3'} is damaged. Nothing has been")
        assert "There is no automatic backup" in done.stderr

    assert "A new casino is ready" in follow(casino, done.stderr, "start-afresh")
    assert [each.read_text() for each in data.glob("before-afresh-*/casino.sqlite3")] == [ruin]
    assert casino.sql("SELECT count(*) FROM cashier_cashierpolicy") == [(1,)]


def test_a_data_folder_that_has_gone_is_missed_if_its_backups_are_elsewhere(tmp_path, monkeypatch):
    casino = StoredCasino(tmp_path)
    casino.env["CASINO_BACKUP_DIR"] = str(tmp_path / "safe place")
    for name in ("CASINO_DATA_DIR", "CASINO_BACKUP_DIR"):
        monkeypatch.setenv(name, casino.env[name])
    series.folder().mkdir(parents=True)
    shutil.copy(FIRST_BACKUP, series.folder() / "000001-20260710-2100-play.zip")

    refusal = casino.run("report").stderr

    assert refusal.startswith(f"{casino.data} has been removed or renamed.")
    assert not casino.data.exists()
    follow(casino, refusal, "restore")
    assert casino.sql("SELECT count(*) FROM accounts_player")[0][0] > 0
