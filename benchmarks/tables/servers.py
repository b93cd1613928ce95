"""The servers that are measured. Each starts from a casino with the same tables and players."""

import shutil
import socket
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

from benchmarks.tables import HERE, PROJECT, Failure, floor, node
from benchmarks.tables.machine import Cores
from tests.support.server import CASINO, Casino, free_port
from tests.support.services import Postgres, Redis

START_SECONDS = 120


def furnish(casino: Casino, players: int) -> None:
    """Give a new casino the benchmark's tables, and its players, whose logins go in a file."""
    casino.env["PYTHONPATH"] = str(PROJECT)
    casino.import_floor(*floor.tables(), **floor.HOUSE)
    add_players(casino, players)


def add_players(casino: Casino, players: int) -> None:
    with (casino.folder / "logins.json").open("w") as logins:
        command = [sys.executable, "-m", "benchmarks.tables.players", str(players)]
        subprocess.run(command, env=casino.env, stdout=logins, check=True)


class Server(ABC):
    dialect = "plain"

    def __init__(self, folder: Path, cores: Cores) -> None:
        folder.mkdir()
        self.casino, self.cores, self.port = Casino(folder), cores, free_port()
        self.casino.env["PYTHONPATH"] = str(PROJECT)  # this checkout, whichever is installed
        self.logins, self.database = folder / "logins.json", folder / "data" / "casino.sqlite3"
        self.services: list[Postgres | Redis] = []

    @abstractmethod
    def command(self) -> list[str | Path]: ...

    def prepare(self, template: Path, players: int, cleanup: ExitStack) -> None:
        if not template.exists():
            template.mkdir()
            furnish(Casino(template), players)
        shutil.copytree(template, self.casino.folder, dirs_exist_ok=True)

    def start(self) -> float:
        """Start afresh. Gives the seconds until it was ready."""
        self.stop()
        began = time.perf_counter()
        with self.cores.for_the_server():
            self.casino.launch(self.command())
        while not self.is_ready():
            if self.casino.process.poll() is not None:
                raise Failure(f"The server did not start:\n{self.casino.output}")
            if time.perf_counter() > began + START_SECONDS:
                raise Failure(f"The server was not ready after {START_SECONDS} s.")
            time.sleep(0.01)
        return time.perf_counter() - began

    def wipe(self) -> None:
        """Make it a casino that has never been opened."""
        self.stop()
        shutil.rmtree(self.database.parent)

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self) -> None:
        if self.is_running:
            with suppress(subprocess.TimeoutExpired):
                self.casino.stop()
            self.casino.close()

    @property
    def is_running(self) -> bool:
        return bool(self.casino.process) and self.casino.process.poll() is None

    def cpu_seconds(self) -> float:
        """With that of its database and Redis, if it has them."""
        total = 0.0
        for owner in (self.casino, *self.services):
            with suppress(psutil.NoSuchProcess):
                parent = psutil.Process(owner.process.pid)
                for process in (parent, *parent.children(recursive=True)):
                    with suppress(psutil.NoSuchProcess):
                        total += sum(process.cpu_times()[:4])  # its ended children's too
        return total

    def resident_bytes(self) -> int:
        return psutil.Process(self.casino.process.pid).memory_info().rss


class CasinoServe(Server):
    """`casino serve` on SQLite, with every check on. The targets are judged on this one."""

    def command(self) -> list[str | Path]:
        return [*CASINO, "serve", "--port", str(self.port)]

    def is_ready(self) -> bool:
        self.casino.port = self.port
        return super().is_ready() and self.casino.is_ready()

    def audit(self) -> dict[str, object]:
        done = self.casino.run("audit")
        return {"passed": done.returncode == 0, "says": (done.stdout + done.stderr).strip()}


class CasinoOnPostgres(CasinoServe):
    """PostgreSQL and Redis share its core, and count in its CPU time."""

    def prepare(self, template: Path, players: int, cleanup: ExitStack) -> None:
        try:
            with self.cores.for_the_server():
                self.services = [
                    cleanup.enter_context(kind(self.casino.folder)) for kind in (Postgres, Redis)
                ]
        except pytest.skip.Exception as missing:
            raise Failure(f"{missing.msg}. Leave it out with --servers.") from None
        postgres, redis = self.services
        self.casino.env["CASINO_DATABASE_URL"] = postgres.new_database()
        self.casino.env["CASINO_REDIS_URL"] = redis.url
        furnish(self.casino, players)


class SocketIo(Server):
    """On the websocket transport, with better-sqlite3, WAL and `synchronous=FULL`.

    It commits each bet on its own. It checks the session, the door, the command's id, the table's
    maximum, the chips and the bank, and writes what the casino writes: the move, the transfer, both
    balances, the round, the table and, when due, the seat. A settlement writes the payouts, shares,
    tallies, event and record. It sends `totals` four times a second, but a player's own `you` and
    `balance` only after a spin.
    """

    dialect = "socketio"

    def command(self) -> list[str | Path]:
        self.casino.env = node.environment()
        return ["node", HERE / "socketio" / "main.js", str(self.port), self.database, self.logins]


class GroupedSocketIo(SocketIo):
    """The same, but all the commands that are waiting share a transaction. Targets go by this one.

    Each account is read and written once in it, and so are the round and the table.
    """

    def command(self) -> list[str | Path]:
        return [*super().command(), "grouped"]


class PlainChannels(Server):
    """On Daphne, with the in-memory layer.

    It checks nothing at a bet, writes no seats or events, and sends no totals.
    """

    def command(self) -> list[str | Path]:
        self.casino.env["DJANGO_SETTINGS_MODULE"] = "benchmarks.tables.baseline.settings"
        endpoint = f"tcp:port={self.port}:interface=127.0.0.1:backlog=2048"
        application = "benchmarks.tables.baseline.asgi:application"
        return [sys.executable, "-m", "daphne", "--verbosity=0", "-e", endpoint, application]


SERVERS: dict[str, type[Server]] = {
    "socketio": SocketIo,
    "socketio-grouped": GroupedSocketIo,
    "sqlite": CasinoServe,
    "postgres": CasinoOnPostgres,
    "channels": PlainChannels,
}
