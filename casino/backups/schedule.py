"""When a server takes its backups. Intervals are kept on the monotonic clock."""

import json
import logging
import os
import subprocess
import sys
import threading
import time

from django.conf import settings
from django.db import connection

from casino.backups import automatic
from casino.storage import series
from casino.storage.series import BackupKind
from core.refusals import Phrase, Refusal, gettext_noop
from core.sql import DATABASE_DOWN

logger = logging.getLogger(__name__)

BEAT_SECONDS = 5
SOON_SECONDS = 60  # until the first backup, and until one that failed is tried again
LONGEST_SECONDS = 60 * 60

if sys.platform == "win32":
    _LOW_PRIORITY = subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 0  # the child lowers its own


class BackupSchedule(threading.Thread):
    """Each worker has one. They agree by the folder alone, and whichever comes first takes it."""

    def __init__(self) -> None:
        super().__init__(name="backups", daemon=True)
        self.failure: Phrase | None = None  # not in a file, which a full disk would not take
        self._stopping = threading.Event()
        self._child: subprocess.Popen[bytes] | None = None
        self._newest: list[series.ListedBackup] = []
        self._play_at = self._retry_at = 0.0

    def run(self) -> None:
        if not (interval := settings.BACKUP_MINUTES * 60):
            return
        self._newest = series.stored()[:1]
        self._play_at = time.monotonic() + min(interval, SOON_SECONDS)
        while not self._stopping.wait(min(interval, BEAT_SECONDS)):
            try:
                self._beat(interval)
            except DATABASE_DOWN:
                pass  # the writer reports it
            except Exception as error:
                logger.exception("The automatic backup has failed")
                self._fail(_in_plain_words(error), interval)
            finally:
                connection.close()

    def stop(self) -> None:
        self._stopping.set()
        while self.is_alive():
            if child := self._child:
                child.terminate()
            self.join(BEAT_SECONDS)

    def _beat(self, interval: float) -> None:
        self._notice_a_new_one(interval)
        if (now := time.monotonic()) < self._retry_at:
            return
        kinds = {BackupKind.CLOSE, BackupKind.PLAY} if now >= self._play_at else {BackupKind.CLOSE}
        try:
            automatic.take_if_due(kinds, self._take_in_a_child)
        except Refusal as refusal:
            self._fail(Phrase(refusal.message, refusal.details), interval)
        except _ChildFailed as failure:
            self._fail(failure.cause, interval)
        else:
            self._notice_a_new_one(interval)

    def _notice_a_new_one(self, interval: float) -> None:
        if (newest := series.stored()[:1]) != self._newest:
            self._newest, self.failure = newest, None
            self._play_at = time.monotonic() + (interval if newest else 0)

    def _fail(self, cause: Phrase, interval: float) -> None:
        if not (self.failure or self._stopping.is_set()):
            logger.error("The automatic backup has failed, and will be tried again: %s", cause)
        self.failure, self._retry_at = cause, time.monotonic() + min(interval, SOON_SECONDS)

    def _take_in_a_child(self, kind: BackupKind) -> None:
        connection.close()
        env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}  # this same code
        env.pop("PROMETHEUS_MULTIPROC_DIR", None)  # or it would be counted as a worker
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "casino.backups.child", kind],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=env,
            creationflags=_LOW_PRIORITY,
            # Ctrl-C is for the server, which passes it on. In a session of its own, Linux would
            # give it as much of a core as the server, however nice it is.
            process_group=0,
        ) as self._child:
            try:
                refusal, errors = self._child.communicate(timeout=LONGEST_SECONDS)
            finally:
                self._child.kill()
        if refusal:
            raise _ChildFailed(Phrase(*json.loads(refusal)))
        if status := self._child.returncode:
            last_line = errors.decode(errors="replace").strip().rpartition("\n")[2]
            raise _ChildFailed(_in_plain_words(last_line or status))


class _ChildFailed(Exception):
    def __init__(self, cause: Phrase) -> None:
        self.cause = cause


def _in_plain_words(cause: object) -> Phrase:
    return Phrase(gettext_noop("It ended with an error (%(cause)s)."), {"cause": cause})


schedule = BackupSchedule()
