"""Starts `python -m casino` as a fork of a process that has already imported the libraries.

Importing them is half of what a command costs. Each fork is a process of its own, which reads its
settings, sets Django up and exits as any other does.
"""

import atexit
import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

from tests.support.systems import ON_LINUX

CASINO = (sys.executable, "-m", "casino")
# Neither Python nor a library reads these as it loads.
_READ_LATER = ("CASINO_", "DJANGO_SETTINGS_MODULE", "LANGUAGE", "PYTEST_")
# None may read the settings, start a thread or keep a file open. `daphne.server` would.
FOR_ALL = """
    csp.constants django.contrib.admin django.contrib.auth.hashers django.contrib.messages
    django.core.management.commands.migrate django.db.backends.sqlite3.base django.template.loader
    django.views.generic django_stubs_ext environ filelock games.catalog importlib.metadata
    platformdirs precis_i18n prometheus_client psutil regex segno.helpers stdnum.es.nie truststore
"""
FOR_POSTGRES = "psycopg psycopg_pool redis.asyncio"
FOR_SERVING = """
    autobahn.twisted.websocket django.core.handlers.asgi servestatic
    twisted.internet.asyncioreactor twisted.internet.endpoints twisted.web.http
"""
_starting = threading.Lock()


def can_fork(command, env):
    """Another command, or another variable such as `PYTHONPATH`, needs a new interpreter."""
    is_usual = tuple(command[:3]) == CASINO and _read_at_once(env) == _USUAL
    # Benchmarks time real starts, and after a fault a server must come back with a new hash seed.
    test = os.environ.get("PYTEST_CURRENT_TEST")
    is_fresh = not test or (test.startswith("tests/faults/") and "serve" in command[3:4])
    return ON_LINUX and is_usual and not is_fresh


def _read_at_once(env):
    return {name: value for name, value in env.items() if not name.startswith(_READ_LATER)}


_USUAL = _read_at_once(os.environ)


def _needed_by(command, env):
    """No more than that, since a process takes time to unload each module as it exits."""
    serves, has_postgres = "serve" in command[3:4], bool(env.get("CASINO_DATABASE_URL"))
    return " ".join([FOR_ALL, FOR_SERVING * serves, FOR_POSTGRES * has_postgres])


@cache
def _parent(modules):
    ours, theirs = socket.socketpair()
    with theirs:
        script = Path(__file__).with_name("fork_parent.py")
        process = subprocess.Popen(
            [sys.executable, "-P", script, str(theirs.fileno()), *modules.split()],
            env=_USUAL,
            pass_fds=[theirs.fileno()],
            # The forks keep its `sys.stdout` and the like, which must not count on seeking.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
    atexit.register(process.communicate)
    atexit.register(ours.close)  # which ends it
    assert ours.recv(1), process.stderr.read().decode()
    return ours


class Fork:
    """As much of `subprocess.Popen` as the tests use. `streams` are three file descriptors."""

    def __init__(self, command, env, cwd, streams):
        self.args, self.returncode = command, None
        self._line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs, _starting:
            socket.send_fds(_parent(_needed_by(command, env)), [b"."], [theirs.fileno(), *streams])
        self._line.send(json.dumps([command[3:], env, cwd], default=os.fspath).encode())
        self.pid = int(self._line.recv(32))

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            return self.wait(0)

    def wait(self, timeout=None):
        if self.returncode is None:
            ended = select.poll()
            ended.register(self._line, select.POLLIN)
            if not ended.poll(timeout and timeout * 1000):
                raise subprocess.TimeoutExpired(self.args, timeout)
            self.returncode = int(self._line.recv(32, socket.MSG_PEEK))  # another thread may ask
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __del__(self):
        self._line.close()


def run_fork(command, env, cwd, stdin):
    """As `subprocess.run` does, with its input and output as text in pipes."""
    (its_in, our_in), (our_out, its_out), (our_err, its_err) = (os.pipe() for _ in range(3))
    fork = Fork(command, env, cwd, (its_in, its_out, its_err))
    for each in (its_in, its_out, its_err):
        os.close(each)
    with ThreadPoolExecutor() as pool:
        try:
            pool.submit(_write, our_in, stdin or "")
            out, err = pool.map(_read, (our_out, our_err))
            return subprocess.CompletedProcess(command, fork.wait(), out, err)
        finally:
            fork.kill()  # if the test has run out of time


def _write(pipe, text):
    with suppress(BrokenPipeError), os.fdopen(pipe, "w", encoding="utf-8") as file:
        file.write(text)


def _read(pipe):
    with os.fdopen(pipe, encoding="utf-8") as file:
        return file.read()
