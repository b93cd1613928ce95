"""Casinos on either database, and their contents as the database's own driver reads them."""

import json
import os
import sqlite3
from collections import Counter
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, time
from pathlib import Path
from uuid import UUID

import psycopg
from psycopg.types.string import TextLoader

from tests.support.server import Casino
from tests.support.systems import ON_WINDOWS

# Taken during play by that release. Never make it again: add one for a new format.
FIRST_BACKUP = Path(__file__).parents[1] / "files" / "backups" / "0.1.0.zip"

_FROM_SQLITE = {
    "bool": bool,
    "char(32)": UUID,
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "datetime": lambda text: datetime.fromisoformat(text).replace(tzinfo=UTC),
}
_JSON_COLUMNS = {
    "accounts_staffaction": {"before", "after"},
    "games_move": {"body", "facts"},
    "games_round": {"settings", "memory", "headline", "record"},
    "games_standingstake": {"memory"},
    "games_table": {"settings", "memory"},
    "nights_night": {"prizes", "raffle_prizes", "top_ups", "printed_for"},
    "nights_raffle": {"winners"},
}


class StoredCasino(Casino):
    """On PostgreSQL if it has a URL. It begins with no data folder."""

    def __init__(self, folder, database_url=None):
        super().__init__(folder)
        self.data = folder / "data"
        self.env["CASINO_DATABASE_URL"] = database_url or ""

    def start(self, *options):
        """Compressing the static files is slow, so these casinos share one folder of them."""
        shared = self.folder.parent / "static"
        shared.mkdir(exist_ok=True)
        self.data.mkdir(exist_ok=True)
        if not (self.process or ON_WINDOWS):  # where a link takes a privilege
            (self.data / "static").symlink_to(shared)
        return super().start(*options)

    def does(self, *arguments):
        done = self.run(*map(str, arguments))
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def refuses(self, *arguments):
        """The one line with which the command fails."""
        done = self.run(*map(str, arguments))
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done
        assert not list(self.folder.rglob(".casino-unfinished-*"))
        return done.stderr

    def upgrade(self):
        later = Path(__file__).parents[1] / "casino" / "backups"
        paths = filter(None, [self.env.get("PYTHONPATH"), str(later)])
        self.env |= {
            "DJANGO_SETTINGS_MODULE": "later.settings",
            "PYTHONPATH": os.pathsep.join(paths),
        }
        return self

    @contextmanager
    def _connected(self):
        if self.database_url:
            connection = psycopg.connect(self.database_url, autocommit=True)
            connection.adapters.register_loader("jsonb", TextLoader)
            connection.execute("SET TIME ZONE UTC")
        else:
            connection = sqlite3.connect(self.data / "casino.sqlite3", 30, isolation_level=None)
        with closing(connection):
            yield connection

    def tables(self):
        listing = (
            "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
            if self.database_url
            else "SELECT name FROM sqlite_master WHERE type = 'table'"
        )
        return {name for (name,) in self.sql(listing)} - {"sqlite_sequence"}

    def contents(self):
        """Every row of every table, in a form that is the same on both databases."""
        with self._connected() as connection:
            return {table: Counter(self._rows(connection, table)) for table in self.tables()}

    def _rows(self, connection, table):
        readers = dict.fromkeys(_JSON_COLUMNS.get(table, ()), _canonical_json)
        if not self.database_url:
            columns = connection.execute(f"SELECT name, type FROM pragma_table_info('{table}')")
            readers |= {name: _FROM_SQLITE[kind] for name, kind in columns if kind in _FROM_SQLITE}
        cursor = connection.execute(f"SELECT * FROM {table}")
        names = [column[0] for column in cursor.description]
        for row in cursor:
            yield frozenset(
                (name, readers[name](value) if name in readers and value is not None else value)
                for name, value in zip(names, row, strict=True)
            )


def _canonical_json(text):
    return json.dumps(json.loads(text), sort_keys=True)
