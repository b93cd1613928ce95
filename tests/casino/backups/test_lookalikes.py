"""Accounts of release 0.1.0 whose names or documents now count as the same, or could not be had."""

import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

from tests.support.backups import FIRST_BACKUP
from tests.support.people import PASSWORD, registration

BACKUP = FIRST_BACKUP.with_name("0.1.0-lookalikes.zip")  # taken by that release
MANAGE = Path(__file__).parents[3] / "manage.py"
OWNER = "L’Amo!"
NAMES = [
    "D’Arcy", "D'Arcy", "N’Golo", "NʼGolo", "O’Neil", "O'Hara", "Pere", "P\u0435re", "Ana",
    "Ana\u1160", "\u1160", "\u1160\u1160", "Whole", "Bare", "Visitor",
]  # fmt: skip
OTHER_SPELLINGS = {"o'neil": "O’Neil", "N'Golo": "N’Golo", "O’Hara": "Cap", "\u3164": "\u1160"}
KEYS = [
    ("accounts_user", "username_key"),
    ("accounts_player", "nickname_key"),
    ("accounts_player", "exclusion_key"),
    ("accounts_exclusion", "key"),
]


def log_in(casino, name):
    guest = casino.visitor()
    assert guest.post("/login/", username=name, password=PASSWORD).status_code == 302, name
    latest = "SELECT username FROM accounts_user WHERE last_login IS NOT NULL ORDER BY last_login"
    return guest, casino.sql(latest)[-1][0]


def register(casino, nickname, **changes):
    return casino.visitor().post("/register/", **registration(nickname, **changes))


def test_they_log_in_are_edited_and_are_not_imitated(empty, vendor, tmp_path):
    casino = empty(vendor)
    casino.does("restore", BACKUP)
    casino.start()
    owner, _name = log_in(casino, OWNER)

    details = {"first_name": "A", "last_name": "B", "address": "New", "birth_date": "1990-05-17"}
    players = casino.sql("SELECT id FROM accounts_player WHERE document IS NOT NULL ORDER BY id")
    for (pk,) in players:
        owner.post(f"/admin/accounts/player/{pk}/change/", **details, why="Moved")
    assert casino.sql("SELECT id FROM accounts_player WHERE address = 'New' ORDER BY id") == players
    for pk, name in casino.sql("SELECT id, username FROM accounts_user WHERE is_staff"):
        form = {"username": name, "is_active": "on", "groups": 1, "why": "Door duty"}
        assert owner.post(f"/admin/accounts/user/{pk}/change/", **form).status_code == 302

    for typed, account in ({name: name for name in NAMES} | OTHER_SPELLINGS).items():
        assert log_in(casino, typed)[1] == account
    assert "name is taken" in register(casino, "O'Neil").text
    assert "looks too much" in register(casino, "Wh\u043ele").text

    # Two players' documents, an excluded one, and that of an excluded player who was erased.
    for number in ("X1234567", "12345678Z", "Y1234567A", "34567890V"):
        page = register(casino, "New", document_type="other", document_number=number)
        assert "please see the staff" in page.text

    # This guest's passport would read as an excluded NIE.
    assert casino.sql("SELECT nickname FROM accounts_player WHERE is_set_apart") == [("Visitor",)]
    form = {"document": "Y1234567", "birth_date": "1990-05-17", "why": "Seen"}
    assert owner.post("/admin/accounts/player/do/set_passport_apart/", **form).is_redirect
    casino.does("backup", tmp_path / "again.zip")

    moved = empty("sqlite" if vendor == "postgresql" else "postgresql")
    moved.does("restore", tmp_path / "again.zip")
    moved.start()
    for name in ("Whole", "Bare", "Visitor"):
        log_in(moved, name)[0].get("/")
    assert register(moved, "New", document_type="other", document_number="Y1234567").is_redirect
    inside = "SELECT nickname FROM accounts_player WHERE presence = 'inside'"
    assert {("Whole",), ("Bare",), ("Visitor",), ("New",)} <= set(moved.sql(inside))


def test_postgresql_is_migrated_in_place_to_the_same_keys(empty, tmp_path):
    """A restore migrates on SQLite, so this puts the release's schema and keys back first."""
    casino = empty("postgresql")
    casino.does("restore", BACKUP)
    tables = {table for table, _column in KEYS}
    restored = {table: rows for table, rows in casino.contents().items() if table in tables}

    back = [sys.executable, MANAGE, "migrate", "accounts", "0005"]
    subprocess.run(back, env=casino.env, check=True, capture_output=True)
    with zipfile.ZipFile(BACKUP) as archive:
        released = archive.extract("casino.sqlite3", tmp_path)
    with closing(sqlite3.connect(released)) as database:
        for table, column in KEYS:
            stored = set(database.execute(f"SELECT {column}, id FROM {table}"))
            changed = stored - set(casino.sql(f"SELECT {column}, id FROM {table}"))
            assert changed
            for row in changed:
                casino.sql(f"UPDATE {table} SET {column} = %s WHERE id = %s", *row)

    assert casino.does("audit").startswith("ok")
    assert restored.items() <= casino.contents().items()
