"""A writer whose loop is turned by hand, on a laptop whose two clocks the test moves."""

import json
import time

from django.db import connections

from games.live import metrics
from games.live.writer import scheduler
from games.live.writer import thread as writer
from games.live.writer.thread import Writer
from tests.support import shapes


class Desk(Writer):
    def __init__(self, wall, monkeypatch):
        self.wall, self.news, self._set_by = wall, [], 0
        monkeypatch.setattr("core.steady_clock.monotonic", lambda: time.time() - self._set_by)
        monkeypatch.setattr(connections["default"], "close", lambda: None)  # it is the test's own
        monkeypatch.setattr(metrics, "pulse", metrics.Pulse())
        monkeypatch.setattr(writer, "RETRY_SECONDS", 0)
        monkeypatch.setattr(scheduler, "POLL_SECONDS", 0)
        super().__init__(publish=self._hear)
        self.work()

    def _hear(self, outgoing):
        shapes.check_outgoing(outgoing, self._cache)
        self.news.append(outgoing)

    def errors(self, *orders):
        """Each order's refusal code, or None."""
        self.news.clear()
        for order in orders:
            self.submit(order)
        while len(answers := [answer for n in self.news for _, answer in n.answers]) < len(orders):
            self.work()
        return [getattr(answer, "code", None) for answer in answers]

    def heard(self, kind):
        messages = (json.loads(each.text) for news in self.news for each in news.messages)
        return [message for message in messages if message["type"] == kind]

    def wait(self, seconds):
        for _second in range(seconds):
            self.wall.shift(1)
            self.work()

    def seconds_until(self, condition, most=200):
        for seconds in range(most):
            if condition():
                return seconds
            self.wait(1)
        return None

    def sleep(self, seconds):
        """As when the process is stopped, or Windows sleeps: both clocks go on."""
        self.wall.shift(seconds)

    def set_clock(self, seconds):
        """Forwards, this is also what sleep looks like on Linux and macOS."""
        self.wall.shift(seconds)
        self._set_by += seconds
