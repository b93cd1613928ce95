"""Chores that every process does by itself, so that there is no cron job to set up."""

import itertools
import logging
import threading
from collections.abc import Callable

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection

from accounts.doorkeeper import Doorkeeper
from accounts.passports import forget_unused_passports
from accounts.throttle import forget_old_attempts
from cashier.days import Calendar
from casino.actions.closing import close_ended_days, write_earnings_file
from casino.backups.schedule import schedule
from casino.files.brent_feed import fetch_prices_if_due
from casino.files.uploads import discard_old_uploads
from casino.loss.data_folder import recreate_lost_folder
from casino.loss.detector import loss_detector
from casino.once import forget_old_receipts
from games.chat import forget_old_chat
from games.live.writer.saving import forget_old_events
from games.tables import reopen_yesterdays_machines
from nights import course, overflow

logger = logging.getLogger(__name__)


def forget_expired_logins() -> None:
    if not Calendar.read().doubts_the_clock:  # or a wrong date would log everyone out for good
        SessionStore.clear_expired()


BEAT_SECONDS = 5
# With the beats between runs. Each chore is safe for several processes to do at once.
# Beats, because the `schedule` library goes by the wall clock, which may be put back.
CHORES: dict[Callable[[], object], int] = {
    recreate_lost_folder: 1,
    close_ended_days: 1,
    write_earnings_file: 12,  # in case a crash or a full disk left it behind
    Doorkeeper().make_rounds: 1,
    reopen_yesterdays_machines: 1,
    fetch_prices_if_due: 12,
    discard_old_uploads: 12,
    forget_old_events: 60,
    forget_old_chat: 12,
    forget_old_attempts: 12,
    forget_old_receipts: 720,
    forget_unused_passports: 720,
    forget_expired_logins: 720,
}


NIGHT_BEAT_SECONDS = 1
NIGHT_CHORES: list[Callable[[], object]] = [course.keep_time, overflow.keep_enough_tables]


class HousekeepingThread(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="housekeeping", daemon=True)
        self._stopping = threading.Event()
        # Apart, since a room counts down to a night's end, and another chore may take a while.
        self._night = threading.Thread(target=self._keep_the_night, name="night", daemon=True)

    def start(self) -> None:
        loss_detector.start()  # these two have their own threads, since either may take a while
        schedule.start()
        self._night.start()
        super().start()

    def run(self) -> None:
        _attempt(recreate_lost_folder)
        _attempt(close_ended_days)  # at once, for those that ended while the server was off
        for beat in itertools.count():
            if self._stopping.wait(BEAT_SECONDS):
                return
            for chore, every in CHORES.items():
                if beat % every == 0:
                    _attempt(chore)

    def _keep_the_night(self) -> None:
        while not self._stopping.wait(NIGHT_BEAT_SECONDS):
            for chore in NIGHT_CHORES:
                _attempt(chore)

    def stop(self) -> None:
        self._stopping.set()
        schedule.stop()
        loss_detector.stop()
        self._night.join()
        self.join()


def _attempt(chore: Callable[[], object]) -> None:
    if loss_detector.loss:  # it would only fail, or write over what is left
        return
    try:
        chore()
    except Exception:
        logger.exception("The chore %s failed, and will be tried again", chore.__name__)
    finally:
        connection.close()
