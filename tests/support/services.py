"""A PostgreSQL and a Redis of the tests' own, each on a free loopback port."""

import atexit
import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import pytest
import redis
from psycopg import sql

from tests.support.server import free_port, wait_until
from tests.support.systems import ON_WINDOWS


class Service:
    """After `stop` or `kill`, `start` brings it back on the same port. It logs to `folder`."""

    stop_signal = signal.SIGTERM

    def __init__(self, folder: Path):
        self.folder, self.port, self.process = Path(folder), free_port(), None
        self.folder.mkdir(parents=True, exist_ok=True)
        self._log = self.folder / f"{type(self).__name__.lower()}.log"
        atexit.register(self.close)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.close()

    @property
    def output(self):
        return self._log.read_text()

    @property
    def is_running(self):
        return bool(self.process) and self.process.poll() is None

    def start(self):
        if not self.is_running:
            self.process = self._launch()
            wait_until(lambda: not self.is_running or self._answers(), 60)
            assert self.is_running, self.output
        return self

    def stop(self):
        if self.is_running:
            self.process.send_signal(self.stop_signal)
            self.process.wait(60)

    def kill(self):
        """A crash: `kill -9` for the server and all its children."""
        if not self.is_running:
            return
        self.process.send_signal(signal.SIGSTOP)  # so that it starts no more of them
        children = psutil.Process(self.process.pid).children(recursive=True)
        for each in (*children, self.process):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        self.process.wait(60)
        wait_until(lambda: all(map(_has_ended, children)), 60)

    def close(self):
        """Stop for good. If nobody calls this, the end of the tests does."""
        self.stop()

    def _spawn(self, *command, **options):
        with self._log.open("a") as log:
            return subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options
            )


class Postgres(Service):
    """`settings` are PostgreSQL's own, such as `fsync="off"`."""

    stop_signal = signal.SIGINT  # does not wait for its clients to leave

    def __init__(self, folder: Path, **settings):
        _skip_on_windows()
        self._programs = _postgres_programs()
        # It refuses to run as root, and nobody else can reach root's `folder`.
        self._data = Path(tempfile.mkdtemp(prefix="casino-postgres-"))
        self._as_owner = {"cwd": self._data}
        if os.geteuid() == 0:
            import pwd  # Windows has none

            owner = pwd.getpwnam("nobody")
            os.chown(self._data, owner.pw_uid, owner.pw_gid)
            self._as_owner |= {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
        super().__init__(folder)
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "unix_socket_directories": "",
            "max_connections": 200,
            "timezone": "UTC",
        } | settings

    def url_of(self, name):
        return f"postgres://casino@127.0.0.1:{self.port}/{name}"

    def new_database(self, copy_of=None):
        """The URL of an empty database, or of a copy of the idle one at the URL `copy_of`."""
        name = f"casino_{uuid.uuid4().hex[:12]}"
        template = _name_in(copy_of) if copy_of else "template1"
        self._execute("CREATE DATABASE {} TEMPLATE {}", name, template)
        return self.url_of(name)

    def drop_database(self, url):
        self._execute("DROP DATABASE IF EXISTS {} WITH (FORCE)", _name_in(url))

    def close(self):
        super().close()
        shutil.rmtree(self._data, ignore_errors=True)

    def _execute(self, statement, *names):
        with psycopg.connect(self.url_of("postgres"), autocommit=True) as connection:
            connection.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))

    def _launch(self):
        if not (self._data / "PG_VERSION").exists():
            initdb = self._run(
                "initdb",
                *("--username=casino", "--auth=trust", "--no-sync", "--encoding=UTF8"),
                # Sorts text as a dictionary does, like most real servers and unlike SQLite.
                *("--locale=C", "--locale-provider=icu", "--icu-locale=en"),
            )
            assert initdb.wait() == 0, self.output
        settings = self._settings | {"port": self.port}
        return self._run("postgres", *(f"--{name}={value}" for name, value in settings.items()))

    def _run(self, program, *arguments):
        return self._spawn(self._programs / program, "-D", self._data, *arguments, **self._as_owner)

    def _answers(self):
        with suppress(psycopg.OperationalError):
            psycopg.connect(self.url_of("postgres"), connect_timeout=5).close()
            return True
        return False


class Redis(Service):
    """Keeps nothing on disk, so it comes back empty."""

    def __init__(self, folder: Path):
        _skip_on_windows()
        self._program = shutil.which("redis-server") or pytest.skip("redis-server is not on PATH")
        super().__init__(folder)

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def _launch(self):
        options = ("--bind", "127.0.0.1", "--port", str(self.port), "--save", "")
        return self._spawn(self._program, *options, cwd=self.folder)

    def _answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url, socket_timeout=5) as client:
            return client.ping()
        return False


def _skip_on_windows():
    if ON_WINDOWS:
        pytest.skip("needs Linux or macOS, to stop PostgreSQL and Redis by signals")


def _postgres_programs():
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    # Debian keeps them off PATH, in a folder for each version.
    found = {int(p.parts[-3]): p.parent for p in Path("/usr/lib/postgresql").glob("??/bin/initdb")}
    if not found:
        pytest.skip("PostgreSQL's initdb is neither on PATH nor in /usr/lib/postgresql")
    return found[max(found)]


def _name_in(url):
    return url.rpartition("/")[2]


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
