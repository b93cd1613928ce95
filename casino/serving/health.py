"""Whether this process can serve, found out quickly even when the database says nothing."""

import threading
import time

from django.db import Error, connection

from casino.loss.detector import lookout
from games.live.metrics import pulse
from games.live.runtime import runtime
from games.models import Table

DATABASE_SECONDS = 2
CLOCK_SECONDS = 5  # it turns five times a second


class Query(threading.Thread):
    """On a thread of its own, as no driver's timeout covers a server that has frozen."""

    def __init__(self) -> None:
        super().__init__(name="health", daemon=True)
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
        self._query = Query()

    def ailment(self) -> str | None:
        if lookout.loss:
            return "database lost"
        if not (pulse.has_database and self._present_query().is_answered_in_time()):
            return "database unavailable"
        if not runtime.writer.is_running or pulse.seconds_still > CLOCK_SECONDS:
            return "clock stopped"
        return None

    def _present_query(self) -> Query:
        """Callers share the one under way, so an outage piles up no threads."""
        with self._lock:
            if not self._query.is_alive():
                self._query = Query()
                self._query.start()
            return self._query


health = Health()
