"""Files that were removed or replaced can be read for as long as they are open. Save them."""

import secrets
import tempfile
from pathlib import Path

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from casino.backups import taking
from casino.config.sqlite.watch import watch
from casino.storage import databases, series
from core.db_faults import Fault, Loss
from core.refusals import Refusal


class Rescue:
    """Once a loss is noticed nothing is acknowledged, so this backup has all that ever was."""

    def __init__(self) -> None:
        self.is_over = False
        self.saved: Path | None = None
        self.failure: Refusal | None = None

    @property
    def is_temporary(self) -> bool:
        return bool(self.saved and self.saved.parent == Path(tempfile.gettempdir()))

    def attempt(self, loss: Loss) -> None:
        """If there is no room anywhere it is not over, since room can be made."""
        # What was changed in place might even look sound, and yet lack something.
        if loss.fault in {Fault.GONE, Fault.REPLACED} and not settings.IS_THROWAWAY:
            try:
                self.saved = _save_somewhere()
            except Refusal as refusal:
                self.failure = refusal
                return
            except databases.Damaged:
                pass
        self.is_over, self.failure = True, None


def _save_somewhere() -> Path:
    try:
        return _save(series.next_path(series.BackupKind.RESCUED))
    except Refusal:  # a service may be allowed no other folder than the one that has gone
        return _save(Path(tempfile.gettempdir()) / f"casino-rescued-{secrets.token_hex(4)}.zip")


def _save(path: Path) -> Path:
    with databases.noticing_damage():
        taking.write_archive(path, _copy_pages, secret_key=str(settings.SECRET_KEY), rescued=True)
    return path


def _copy_pages(copy: Database) -> None:
    taking.copy_pages(watch.keeper, copy)
