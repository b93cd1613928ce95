"""Take the next backup of the series, if the casino has changed since the last."""

import shutil
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Max
from filelock import FileLock, Timeout

from accounts.models import DoorEntry, Exclusion, StaffAction, User
from cashier.models import ClosedDay, Transfer
from casino.backups.taking import back_up
from casino.models import Receipt
from casino.storage import archive, databases, disk, series
from casino.storage.series import BackupKind
from core.refusals import Refusal, gettext_noop
from games.models import Move

MEGABYTE = 1_000_000
SPACE_FOR_PLAY = 100 * MEGABYTE  # a backup must not be what fills the disk
# Whatever a person does adds to one of these, or leaves a receipt. Empty tables turn by themselves.
_DEEDS = (Transfer, Move, DoorEntry, StaffAction, User, Exclusion)


def current_marks() -> archive.Marks:
    first = MigrationRecorder(connection).migration_qs.filter(app="accounts").order_by("name")
    deeds = [model._base_manager.aggregate(last=Max("pk"))["last"] for model in _DEEDS]
    deeds.append(Receipt.objects.aggregate(last=Max("made_at"))["last"])
    return archive.Marks(
        casino=databases.short_digest(first.values_list("applied", flat=True).first()),
        closed_days=ClosedDay.objects.count(),
        deeds=databases.short_digest(*deeds),
    )


def kind_due() -> BackupKind | None:
    last, now = series.latest(), current_marks()
    then = last and last.manifest.marks
    if now.closed_days != (then.closed_days if then else 0):
        return BackupKind.CLOSE
    return None if now == then else BackupKind.PLAY


def take_if_due(kinds: set[BackupKind], take: Callable[[BackupKind], None]) -> None:
    """If one of these kinds is due, and no other process is seeing to it."""
    if not (settings.BACKUP_MINUTES and kind_due() in kinds):
        return
    series.make(series.folder())
    lock = FileLock(series.folder() / "lock", blocking=False)
    with disk.writing_in(series.folder()), suppress(Timeout), lock:
        if (kind := kind_due()) and kind in kinds:
            take(kind)


def take_next(kind: BackupKind) -> None:
    """The old ones go only once the new one is on disk."""
    marks = current_marks()  # before the copy, so that what comes between counts as a change
    disk.clear_staging_folders(series.folder())
    _check_free_space()
    last = series.latest()
    if last and last.manifest.marks and last.manifest.marks.casino != marks.casino:
        series.set_aside()
    back_up(series.next_path(kind), marks=marks)
    series.prune()


def back_up_closed_days() -> Refusal | None:
    """For a command that closes days, when there may be no server to notice. Gives any failure."""
    try:
        take_if_due({BackupKind.CLOSE}, take_next)
    except Refusal as refusal:
        return refusal
    return None


def _check_free_space() -> None:
    if file := databases.sqlite_path():
        size = file.stat().st_size
    else:
        size = databases.query_value(connection, "SELECT pg_database_size(current_database())")
    needed, free = 2 * size + SPACE_FOR_PLAY, shutil.disk_usage(series.folder()).free
    if free < needed:
        message = gettext_noop(
            "The disk of %(folder)s is nearly full: %(free)s MB are free, and a backup is taken "
            "only with %(needed)s MB."
        )
        sizes = {"free": free // MEGABYTE, "needed": needed // MEGABYTE + 1}
        raise Refusal("no_room", message, folder=series.folder(), **sizes)
