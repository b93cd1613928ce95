"""A real `casino serve`, in its own process and data folder."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import closing
from pathlib import Path

import httpx
import psycopg
import pytest
import tomli_w

from tests.support.clients import Visitor
from tests.support.forks import CASINO, Fork, can_fork, run_fork
from tests.support.people import PASSWORD, registration
from tests.support.systems import ON_LINUX, ON_WINDOWS

# Windows can aim only Ctrl-Break at a process, and only at one with a group of its own.
_APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP} if ON_WINDOWS else {}


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def roulette(slug, **settings):
    """A table that spins when everyone is ready, long before its clock would run out."""
    table = {"slug": slug, "name": slug.title(), "game": "roulette", "rules": "european"}
    return table | {"betting_seconds": 600, "result_seconds": 0.2} | settings


def link_static_files(data, to_data):
    """Collecting and compressing them takes longer than all the rest of a start."""
    shutil.copytree(data / "static", to_data / "static", copy_function=os.link)


class Casino:
    may_fork = True  # not for a test of how it starts

    def __init__(self, folder: Path, command=CASINO):
        self.folder, self.command = folder, command
        self.env = os.environ | {"CASINO_DATA_DIR": str(folder / "data")}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.port, self.process, self.setup_link = 0, None, None
        self._visitors, self._staff = [], None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return (self.folder / "output").read_text()

    @property
    def has_logged_an_error(self):
        """A failure of the database is logged without its traceback."""
        return bool(re.search(r"Traceback|\((Operational|Interface)Error: ", self.output))

    @property
    def database_url(self):
        return self.env.get("CASINO_DATABASE_URL")

    def sql(self, statement, *values):
        """Go behind the casino's back, on either database. `%s` stands for each value."""
        if self.database_url:
            database = psycopg.connect(self.database_url)
        else:
            database = sqlite3.connect(self.folder / "data" / "casino.sqlite3", timeout=20)
            statement = statement.replace("%s", "?")
        with closing(database), database:
            cursor = database.execute(statement, values)
            return cursor.fetchall() if cursor.description else None

    def run(self, *arguments, stdin=None):
        """Run a `casino` command on this casino's data."""
        command = [*self.command, *arguments]
        if self.may_fork and can_fork(command, self.env):
            return run_fork(command, self.env, self.folder, stdin)
        return subprocess.run(
            command,
            input=stdin,
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
        )

    def import_floor(self, *tables, **house):
        floor = tomli_w.dumps({"house": house, "tables": list(tables)})
        done = self.run("import", "floor", "-", stdin=floor)
        assert done.returncode == 0, done.stderr

    def launch(self, command):
        if "--workers" in command and not ON_LINUX:
            pytest.skip("needs Linux, for --workers")
        with (self.folder / "output").open("w") as output:
            if self.may_fork and can_fork(command, self.env):
                streams = 0, output.fileno(), output.fileno()
                self.process = Fork(command, self.env, self.folder, streams)
            else:
                self.process = subprocess.Popen(
                    command, env=self.env, cwd=self.folder, stdout=output, stderr=output, **_APART
                )

    def start(self, *options):
        """Start serving: on a free port the first time, and on the same one after that."""
        self.launch([*self.command, "serve", "--port", str(self.port), *options])
        wait_until(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.output
        self.port = int(re.search(r"open at http://127.0.0.1:(\d+)/", self.output)[1])
        link = re.search(r"http://\S+/setup/\S+", self.output)
        self.setup_link = link and link[0]
        return self

    def is_ready(self):
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(signal.CTRL_BREAK_EVENT if ON_WINDOWS else how)
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait(30)

    def close(self):
        for visitor in self._visitors:
            visitor.close()
        if self.process and self.process.poll() is None:
            self.kill()

    def close_in_good_order(self):
        self.close()
        assert not (self.process and self.has_logged_an_error), self.output

    def visitor(self):
        self._visitors.append(Visitor(self.url))
        return self._visitors[-1]

    def guest(self, nickname, buys=None, **details):
        """Someone who has registered and, at the default rate of 2%, changed `buys` euros."""
        guest = self.visitor()
        guest.details = registration(nickname, **details)
        response = guest.post("/register/", **guest.details)
        assert response.status_code == 302, response.text
        if buys:
            assert guest.buy(buys).status_code == 302
        return guest

    def staff(self):
        if not self._staff:
            self._staff = self.visitor()
            form = {"username": "manager", "password1": PASSWORD, "password2": PASSWORD}
            assert self._staff.post(self.setup_link, **form).status_code == 302
        return self._staff
