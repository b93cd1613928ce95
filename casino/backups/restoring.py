"""Restore a backup. It is unpacked, checked and migrated apart, and only then put in place."""

from pathlib import Path
from typing import NamedTuple

from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from accounts.audit_trail import Warrant
from casino.actions.closing import write_earnings_file
from casino.backups.taking import SECRET_KEY_FILE
from casino.backups.targets import PostgreSQLSite, Site, SQLiteSite
from casino.config.environment import data_dir, folder_lock
from casino.models import Secret
from casino.storage import archive, databases, disk
from casino.storage import markers as signs
from casino.storage.integrity import holds_a_casino
from core.refusals import Refusal, gettext_noop
from games.models import Round
from games.voiding import void_open_rounds

RESTORED = gettext_noop("The casino was restored from a backup.")


class Restored(NamedTuple):
    label: archive.Label | None
    kept: Path | None  # the copy of what it replaced
    open_rounds: int  # in the backup


def restore(path: Path, *, replace: bool = False, void: bool = False) -> Restored:
    label = archive.read_label(path)
    with folder_lock(), disk.workroom(data_dir()) as room:
        restored, key = room / "restored.sqlite3", room / SECRET_KEY_FILE
        if label and label.secret_key:
            key.write_text(label.secret_key)
            disk.seal(key)
        with databases.own_database() as database:
            file = databases.sqlite_path()
            site: Site = SQLiteSite(database, file) if file else PostgreSQLSite(database)
            with site.claimed():
                if (has_data := site.has_data()) and not replace:
                    raise _not_empty()
                _make_ready(path, label, restored)
                kept = site.keep_copy(_name_for_a_copy()) if has_data else None
                site.install(restored)
        if key.exists():
            disk.put_in_place(key, data_dir() / SECRET_KEY_FILE)
        _put_the_signs_right()
        open_rounds = Round.objects.unfinished().count()
        if void:
            void_open_rounds(Warrant(None, RESTORED))
        write_earnings_file()
    return Restored(label, kept, open_rounds)


def _make_ready(path: Path, label: archive.Label | None, restored: Path) -> None:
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
                if label:  # a key left from an earlier time on PostgreSQL must not come back
                    keys = Secret.objects.using(database.alias).filter(name=SECRET_KEY_FILE)
                    keys.exclude(value=label.secret_key).delete()
    except databases.Damaged:
        raise archive.damaged(path) from None


def _put_the_signs_right() -> None:
    if databases.sqlite_path():
        signs.loss_note().unlink(missing_ok=True)
    if holds_a_casino(connection):
        signs.leave(signs.opened_mark())


def _name_for_a_copy() -> Path:
    return data_dir() / f"before-restore-{timezone.localtime():%Y%m%d-%H%M%S-%f}.zip"


def _not_empty() -> Refusal:
    message = gettext_noop(
        "This casino already has data. Restore into an empty one, or add --replace, "
        "which keeps a copy of what is there."
    )
    return Refusal("not_empty", message)
