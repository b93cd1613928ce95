"""Whether this process can serve, found out quickly even when the database says nothing."""

import threading
import time

from django.db import Error, connection

from casino.loss.detector import loss_detector
from games.live.metrics import pulse
from games.live.runtime import runtime
from games.models import Table

DATABASE_SECONDS = 2
CLOCK_SECONDS = 5  # it turns five times a second


class DatabaseProbe(threading.Thread):
    """On a thread of its own, as no driver's timeout covers a server that has frozen."""

    def __init__(self) -> None:
        super().__init__(name="health", daemon=True)  # an executor's would hold up the exit
        self._give_up_at = time.monotonic() + DATABASE_SECONDS
        self._is_answered = False

    def run(self) -> None:
        try:
            Table.objects.exists()
        except Error:
            pass
        else:
            self._is_answered = True
        finally:
            connection.close()

    def is_answered_in_time(self) -> bool:
        self.join(self._give_up_at - time.monotonic())
        return self._is_answered


class Health:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._probe = DatabaseProbe()

    def problem(self) -> str | None:
        if loss_detector.loss:
            return "database lost"
        if not (pulse.has_database and self._current_probe().is_answered_in_time()):
            return "database unavailable"
        if not runtime.writer.is_running or pulse.seconds_still > CLOCK_SECONDS:
            return "clock stopped"
        return None

    def _current_probe(self) -> DatabaseProbe:
        """Callers share the one under way, so an outage piles up no threads."""
        with self._lock:
            if not self._probe.is_alive():
                self._probe = DatabaseProbe()
                self._probe.start()
            return self._probe


health = Health()
