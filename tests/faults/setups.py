"""The two casinos that are put through faults, with all their processes."""

import copy
import os
import signal
import sqlite3
from contextlib import ExitStack, closing, suppress

import psutil
import psycopg

from tests.faults.floor import HOUSE, tables
from tests.support.laptop import WallClock
from tests.support.server import Casino, wait_until
from tests.support.services import Postgres, Redis


class Setup:
    name: str
    options = ()

    def __init__(self, folder):
        folder.mkdir(parents=True, exist_ok=True)
        self.casino, self._opened = Casino(folder), ExitStack()
        # Whoever runs this may have a real casino's settings in their shell.
        inherited = os.environ.keys() - {"CASINO_DATA_DIR"}
        for name in [name for name in inherited if name.startswith("CASINO_")]:
            del self.casino.env[name]
        self.casino.env |= {"CASINO_TIME_ZONE": "Europe/Madrid", "LANGUAGE": "en"}
        self._by_the_true_clock = dict(self.casino.env)
        self.wall_clock = WallClock(self.casino)
        self._for_the_clock = self.casino.env.items() - self._by_the_true_clock.items()

    @property
    def shell(self):
        """For commands. None runs while the clock is changed, and without that they can fork."""
        shell = copy.copy(self.casino)
        shell.env = self._by_the_true_clock | dict(self.casino.env.items() - self._for_the_clock)
        return shell

    def open(self):
        self._opened.callback(self.casino.close)
        self._opened.callback(self.kill)
        self.shell.import_floor(*tables(), **HOUSE)
        self.start()

    def close(self):
        self._opened.close()

    def start(self):
        self.casino.start(*self.options)

    def kill(self):
        """`kill -9` for the server and all its workers. Its log is kept from the next start."""
        server = self.casino.process
        if server is None or server.poll() is not None:
            return
        workers = self.workers()
        server.send_signal(signal.SIGSTOP)  # so that it replaces none of them
        for process in (*workers, server):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()
        wait_until(lambda: all(map(has_ended, workers)))
        with (self.casino.folder / "earlier-output").open("a") as log:
            log.write(self.casino.output)

    def workers(self):
        return psutil.Process(self.casino.process.pid).children()

    def query(self, statement):
        with closing(self.connect()) as connection:
            return connection.execute(statement).fetchall()

    def connect(self):
        raise NotImplementedError


class OnSqlite(Setup):
    name = "sqlite"

    @property
    def file(self):
        return self.casino.folder / "data" / "casino.sqlite3"

    def connect(self):
        return sqlite3.connect(self.file, timeout=60, isolation_level=None)


class OnPostgres(Setup):
    name = "postgres"
    options = ("--workers", "2")

    def open(self):
        self.postgres = self._opened.enter_context(Postgres(self.casino.folder))
        self.redis = self._opened.enter_context(Redis(self.casino.folder))
        self.casino.env["CASINO_DATABASE_URL"] = self.postgres.new_database()
        self.casino.env["CASINO_REDIS_URL"] = self.redis.url
        super().open()

    def connect(self):
        return psycopg.connect(self.casino.env["CASINO_DATABASE_URL"], autocommit=True)


SETUPS = {each.name: each for each in (OnSqlite, OnPostgres)}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
