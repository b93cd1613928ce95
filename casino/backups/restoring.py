"""Restore a backup. It is unpacked, checked and migrated apart, and only then put in place."""

from pathlib import Path
from typing import NamedTuple

from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from accounts.audit_trail import Attribution
from casino.actions.closing import write_earnings_file
from casino.backups.taking import SECRET_KEY_FILE
from casino.backups.targets import PostgreSQLTarget, RestoreTarget, SQLiteTarget
from casino.config.environment import data_dir, folder_lock
from casino.models import Secret
from casino.storage import archive, databases, disk, markers
from casino.storage.integrity import holds_a_casino
from core.refusals import Refusal, gettext_noop
from games.models import Round
from games.voiding import void_open_rounds

RESTORED = gettext_noop("The casino was restored from a backup.")


class Restored(NamedTuple):
    manifest: archive.Manifest | None
    kept: Path | None  # the copy of what it replaced
    open_rounds: int  # in the backup


def restore(path: Path, *, replace: bool = False, void: bool = False) -> Restored:
    manifest = archive.read_manifest(path)
    with folder_lock(), disk.staging_folder(data_dir()) as staging:
        restored, key = staging / "restored.sqlite3", staging / SECRET_KEY_FILE
        if manifest and manifest.secret_key:
            key.write_text(manifest.secret_key)
            disk.flush_as_private(key)
        with databases.unpooled_database() as database:
            file = databases.sqlite_path()
            target: RestoreTarget = (
                SQLiteTarget(database, file) if file else PostgreSQLTarget(database)
            )
            with target.claimed():
                if (has_data := target.has_data()) and not replace:
                    raise _not_empty()
                _make_ready(path, manifest, restored)
                kept = target.keep_copy(_name_for_a_copy()) if has_data else None
                target.install(restored)
        if key.exists():
            disk.put_in_place(key, data_dir() / SECRET_KEY_FILE)
        _reset_markers()
        open_rounds = Round.objects.unfinished().count()
        if void:
            void_open_rounds(Attribution(None, RESTORED))
        write_earnings_file()
    return Restored(manifest, kept, open_rounds)


def _make_ready(path: Path, manifest: archive.Manifest | None, restored: Path) -> None:
    try:
        with databases.noticing_damage():
            archive.unpack(path, restored)
            with databases.scratch_database(restored) as database:
                databases.check_soundness(database)
                if not databases.is_a_casino(database):
                    raise archive.foreign(path)
                if unknown := databases.unknown_migration(database):
                    raise archive.too_new(path, unknown)
                # Even with nothing to migrate, this makes the triggers.
                call_command("migrate", database=database.alias, verbosity=0, interactive=False)
                if manifest:  # a key left from an earlier time on PostgreSQL must not come back
                    keys = Secret.objects.using(database.alias).filter(name=SECRET_KEY_FILE)
                    keys.exclude(value=manifest.secret_key).delete()
    except databases.Damaged:
        raise archive.damaged(path) from None


def _reset_markers() -> None:
    if databases.sqlite_path():
        markers.loss_marker().unlink(missing_ok=True)
    if holds_a_casino(connection):
        markers.write(markers.opened_marker())


def _name_for_a_copy() -> Path:
    return data_dir() / f"before-restore-{timezone.localtime():%Y%m%d-%H%M%S-%f}.zip"


def _not_empty() -> Refusal:
    message = gettext_noop(
        "This casino already has data. Restore into an empty one, or add --replace, "
        "which keeps a copy of what is there."
    )
    return Refusal("not_empty", message)
