"""The load client, which is a Node process that takes one step at a time."""

import json
import select
import subprocess
from typing import Any, Self

from benchmarks.tables import HERE, Failure, node
from benchmarks.tables.servers import Server

PATIENCE = 180  # seconds for a step, on top of those that it is told to last

Figures = dict[str, float]


class Load:
    def __init__(self, server: Server) -> None:
        self._server = server
        where = {"port": server.port, "dialect": server.dialect, "logins": str(server.logins)}
        self._process = subprocess.Popen(
            ["node", HERE / "client" / "main.js", json.dumps(where)],
            env=node.environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._process.kill()
        self._process.communicate()

    def do(self, step: str, **options: float | str) -> Figures:
        """A step that counts its `bets` also gets the server's CPU time for each."""
        before = self._server.cpu_seconds()
        figures = self._ask({"step": step, **options}, PATIENCE + options.get("seconds", 0))
        if bets := figures.pop("bets", 0):
            figures["server_cpu_us_per_bet"] = (self._server.cpu_seconds() - before) / bets * 1e6
        return figures

    def notes_on(self, step: str, **options: Any) -> dict[str, Any]:
        """For a step of an evening, which gives every time that it took."""
        return self._ask({"step": step, **options}, PATIENCE + options.get("seconds", 0))

    def _ask(self, request: dict, seconds: float) -> dict[str, Any]:
        if self._process.poll() is None:  # otherwise its last words say why
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
        if not select.select([self._process.stdout], [], [], seconds)[0]:
            raise Failure(f"The step `{request['step']}` was not over after {seconds:.0f} s.")
        reply = json.loads(self._process.stdout.readline() or '{"error": "The load client died"}')
        if "error" in reply:
            raise Failure(f"In the step `{request['step']}`: {reply['error']}")
        return reply["result"]
