"""Looks for a loss while the casino is served, saves what it can, and tells the host."""

import logging
import threading
from contextlib import suppress

from django.conf import settings
from django.db import Error, connection
from django.utils import translation
from django.utils.translation import gettext as _

from casino.config.sqlite.watch import watch
from casino.languages import terminal_language
from casino.loss.rescuing import Rescue
from casino.storage import advice, markers
from casino.storage.advice import Remedy
from casino.storage.databases import sqlite_path
from casino.storage.integrity import loss_of_rows
from core.db_faults import Loss
from core.translation import in_words

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 0.5  # at files; every commit looks too
SECONDS_BETWEEN_QUERIES = 2
SECONDS_BETWEEN_RESCUES = 5


class LossDetector(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="loss-detector", daemon=True)
        self.rescue = Rescue()
        self._lost_rows: Loss | None = None  # on PostgreSQL, where they may be put back
        self._stopping = threading.Event()
        self._told = ""

    @property
    def loss(self) -> Loss | None:
        return watch.loss or self._lost_rows

    @property
    def is_rescuing(self) -> bool:
        return bool(watch.loss) and not self.rescue.is_over

    def run(self) -> None:
        if watch.is_on:
            str(settings.SECRET_KEY)  # read now, while its file is there, for a rescue
            self._watch_the_files()
        elif not sqlite_path():
            self._watch_the_rows()

    def stop(self) -> None:
        self._stopping.set()
        self.join()

    def what_to_do(self) -> list[Remedy]:
        if self.rescue.failure:
            words = _(
                "Do not stop the casino yet: it holds the only copy, and keeps trying to save it."
            )
            return [Remedy(words), Remedy(in_words(self.rescue.failure))]
        if self.is_rescuing:
            return [Remedy(_("Do not stop the casino yet: it is saving what it still holds."))]
        if saved := self.rescue.saved:
            words = _(
                "Everything that was acknowledged has been rescued. Stop the casino with Ctrl-C, "
                "run this, and start it again:"
            )
            steps = [Remedy(words, advice.restoring(saved, has_everything=True))]
            if self.rescue.is_temporary:  # a service's own goes when it stops
                first = _("First copy %(name)s to a safe place: it is in a temporary folder.")
                steps.insert(0, Remedy(first % {"name": saved}))
            return steps
        return [Remedy(_("Stop the casino with Ctrl-C.")), *advice.recovery_steps()]

    def _watch_the_files(self) -> None:
        is_last_look = False
        while not (watch.loss or is_last_look):
            is_last_look = self._stopping.wait(SECONDS_BETWEEN_LOOKS)
            with suppress(Error):
                watch.check_thoroughly()
        if loss := watch.loss:
            self._respond(loss)
            while self.is_rescuing and not self._stopping.wait(SECONDS_BETWEEN_RESCUES):
                self._respond(loss)

    def _respond(self, loss: Loss) -> None:
        self.rescue.attempt(loss)
        file, log, _index = watch.files
        with suppress(OSError):
            if watch.is_in_place(file.parent) and (file.exists() or log.exists()):
                markers.write(markers.loss_marker())
        self._tell(loss)

    def _watch_the_rows(self) -> None:
        while not self._stopping.wait(SECONDS_BETWEEN_QUERIES):
            with suppress(Error):  # an outage, which the writer reports
                self._lost_rows = loss_of_rows(connection)
            connection.close()
            if self._lost_rows:
                self._tell(self._lost_rows)
            else:
                self._told = ""

    def _tell(self, loss: Loss) -> None:
        with translation.override(terminal_language()):
            opening = f"{in_words(loss.phrase)} {_('The casino takes no more bets or forms.')}"
            text = advice.as_text([Remedy(opening), *self.what_to_do()])
        if text != self._told:
            self._told = text
            logger.critical("\n\n%s\n", text)


loss_detector = LossDetector()
