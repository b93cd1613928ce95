"""Nothing is overwritten unasked, and nothing is left half done."""

import json
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from casino.backups.taking import back_up
from casino.config.environment import data_dir
from casino.storage import archive, disk
from casino.storage.databases import Damaged, noticing_damage
from core.refusals import Refusal
from tests.support.backups import FIRST_BACKUP
from tests.support.systems import needs_posix

WHOLE = FIRST_BACKUP.read_bytes()
# Writes past this size fail as on a full disk.
ON_A_SMALL_DISK = (
    sys.executable,
    "-c",
    "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000));"
    "from casino.cli import main; main()",
)


def bare_database(folder, *changes):
    path = folder / "bare.sqlite3"
    archive.unpack(FIRST_BACKUP, path)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        for statement in changes:
            connection.execute(statement)
    return path


def kept_by(message):
    return Path(re.search(r"What was here before is in (.+)\.", message)[1])


def test_only_a_casino_that_was_never_used_is_replaced_unasked(empty, vendor, tmp_path):
    casino = empty(vendor)
    casino.does("close-day")  # opens it, as any command does
    assert "What was here" not in casino.does("restore", FIRST_BACKUP)
    casino.sql("UPDATE accounts_player SET address = 'Since the backup'")
    used = casino.contents()

    assert "already has data" in casino.refuses("restore", FIRST_BACKUP)
    assert casino.contents() == used

    kept = kept_by(casino.does("restore", FIRST_BACKUP, "--replace"))
    assert casino.contents()["accounts_player"] != used["accounts_player"]
    casino.does("restore", kept, "--replace")
    assert casino.contents() == used


def test_an_imported_floor_counts_as_data(empty):
    casino = empty()
    casino.import_floor(capacity=12)
    assert "already has data" in casino.refuses("restore", FIRST_BACKUP)


def test_a_damaged_database_is_not_backed_up_and_is_set_aside_by_a_restore(empty, tmp_path):
    casino, bare = empty(), bare_database(tmp_path)
    ruin = bare.read_bytes()[:-8192] + b"\xff" * 8192
    casino.data.mkdir()
    (casino.data / "casino.sqlite3").write_bytes(ruin)

    assert "is damaged" in casino.run("backup", "copy.zip").stderr
    assert not (casino.folder / "copy.zip").exists()
    assert "already has data" in casino.refuses("restore", bare)
    assert kept_by(casino.does("restore", bare, "--replace")).read_bytes() == ruin
    assert casino.sql("PRAGMA integrity_check") == [("ok",)]


def test_a_row_that_postgresql_refuses_leaves_it_as_it_was(empty, tmp_path):
    casino = empty("postgresql")
    too_long = bare_database(tmp_path, "UPDATE games_table SET name = hex(zeroblob(100))")
    casino.does("restore", FIRST_BACKUP)
    sequences = "SELECT sequencename, last_value FROM pg_sequences ORDER BY 1"
    before = casino.contents(), casino.sql(sequences)

    message = casino.refuses("restore", too_long, "--replace")

    assert "games_table" in message
    assert "too long" in message
    assert (casino.contents(), casino.sql(sequences)) == before


def test_another_programs_database_is_left_alone(empty):
    casino = empty("postgresql")
    casino.sql(
        "CREATE TABLE django_migrations AS SELECT 1 id, 'shop' app, 'x' AS name, now() applied"
    )
    assert "another program" in casino.refuses("restore", FIRST_BACKUP, "--replace")
    assert casino.tables() == {"django_migrations"}


@needs_posix("a limit on the size of files")
def test_a_full_disk_changes_nothing(empty, tmp_path):
    casino = empty()
    casino.data.mkdir()
    bare_database(tmp_path).rename(casino.data / "casino.sqlite3")
    (tmp_path / "last.zip").write_bytes(b"last night's")
    before, casino.command = casino.contents(), ON_A_SMALL_DISK

    assert "Cannot write in" in casino.refuses("backup", tmp_path / "last.zip", "--replace")
    assert "Cannot write in" in casino.refuses("restore", FIRST_BACKUP, "--replace")

    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"last night's"]
    assert casino.contents() == before


def test_a_backup_creates_no_casino(empty, vendor):
    casino = empty(vendor)
    assert "There is no casino in" in casino.refuses("backup", "copy.zip")
    assert not list(casino.folder.iterdir())
    assert vendor == "sqlite" or not casino.tables()


def test_a_backup_overwrites_nothing_unasked(tmp_path):
    taken, draft = tmp_path / "taken", tmp_path / "draft"
    taken.write_text("mine")
    draft.write_text("new")
    with pytest.raises(Refusal, match="already exists"):
        back_up(taken)
    with pytest.raises(Refusal, match="already exists"):  # had it appeared meanwhile
        disk.put_in_place(draft, taken, replace=False)
    with pytest.raises(Refusal, match="is not a file"):
        back_up(tmp_path, replace=True)
    with pytest.raises(Refusal, match="the casino's own file"):
        back_up(data_dir() / "casino.sqlite3", replace=True)
    assert taken.read_text() == "mine"


def test_another_programs_sqlite_file_is_no_backup(empty, tmp_path):
    other = bare_database(tmp_path, "DROP TABLE django_migrations")
    assert "is not a casino's backup" in empty().refuses("restore", other)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "not a casino's backup", id="empty"),
        pytest.param(b"date,price\n" * 20, "not a casino's backup", id="text"),
        pytest.param(WHOLE.replace(b"casino-", b"office-"), "not a casino's backup", id="archive"),
        pytest.param(WHOLE[:100], "damaged or cut short", id="its start"),
        pytest.param(WHOLE[:-1], "damaged or cut short", id="all but a byte"),
        pytest.param(WHOLE[:999] + WHOLE[2000:], "damaged or cut short", id="a gap"),
    ],
)
def test_a_file_that_is_no_whole_backup_is_named_as_such(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(Refusal, match=cause):
        archive.read_manifest(tmp_path / "file")


def test_a_folder_a_missing_file_and_a_later_format_are_named_as_such(tmp_path):
    with ZipFile(tmp_path / "later", "w", ZIP_DEFLATED) as later:
        later.writestr(archive.MANIFEST, json.dumps({"format": archive.FORMAT + 1}))
    for name, cause in {"": "not a file", "absent": "No such file", "later": "newer"}.items():
        with pytest.raises(Refusal, match=cause):
            archive.read_manifest(tmp_path / name)


def test_no_changed_byte_alters_what_is_restored(tmp_path):
    def read(content):
        (tmp_path / "file").write_bytes(content)
        try:
            manifest = archive.read_manifest(tmp_path / "file")
            archive.unpack(tmp_path / "file", tmp_path / "out")
        except Refusal:
            return None
        return manifest, (tmp_path / "out").read_bytes()

    original, size = read(WHOLE), len(WHOLE)
    assert original
    for at in (*range(0, 320, 3), *range(320, size, 997), *range(size - 150, size)):
        changed = WHOLE[:at] + bytes([WHOLE[at] ^ 0x81]) + WHOLE[at + 1 :]
        assert read(changed) in (None, original)  # some bytes, such as a date's, do not matter


def test_a_bare_database_that_is_cut_short_is_refused(tmp_path):
    bare = bare_database(tmp_path)
    bare.write_bytes(bare.read_bytes()[:-1])
    with pytest.raises(Refusal, match="cut short"):
        archive.unpack(bare, tmp_path / "out")


def test_a_garbled_schema_counts_as_damage(tmp_path):
    bare = bare_database(tmp_path)
    bare.write_bytes(bare.read_bytes().replace(b"CREATE TABLE", b"CREATE T\xc1BLE"))
    with closing(sqlite3.connect(bare)) as connection, pytest.raises(Damaged), noticing_damage():
        connection.execute("PRAGMA quick_check")
