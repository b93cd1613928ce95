"""Give up a lost casino on purpose. What is left of it is set aside, and nothing is deleted."""

from pathlib import Path

from django.db import connection
from django.utils import timezone

from casino.actions.closing import EARNINGS_FILE
from casino.config.environment import data_dir, folder_lock
from casino.config.sqlite.watch import SQLiteFiles
from casino.setup.opening import prepare
from casino.storage import markers, series
from casino.storage.databases import sqlite_path
from casino.storage.integrity import loss_of_file, loss_of_rows
from core.refusals import Refusal, gettext_noop


def start_afresh() -> list[Path]:
    """Gives the folders in which the remains now are."""
    file = sqlite_path()
    with folder_lock():
        if not (loss_of_file(file) if file else loss_of_rows(connection)):
            message = gettext_noop(
                "Nothing is wrong with this casino's database, so it has been left as it is. "
                "For another casino, set CASINO_DATA_DIR to a new folder."
            )
            raise Refusal("not_lost", message)
        if not file and connection.introspection.table_names():
            message = gettext_noop(
                "The database still has some tables. Drop it and create it again, or point "
                "CASINO_DATABASE_URL at a new one."
            )
            raise Refusal("not_empty", message)
        remains = {*(SQLiteFiles.of(file) if file else ()), *markers.legacy_markers()}
        kept = [*_set_aside(remains | {data_dir() / EARNINGS_FILE}), *series.set_aside()]
        for marker in (data_dir() / "setup-token", markers.loss_marker(), markers.opened_marker()):
            marker.unlink(missing_ok=True)
        prepare()
    return kept


def _set_aside(files: set[Path]) -> list[Path]:
    if not (present := list(filter(Path.exists, files))):
        return []
    aside = data_dir() / f"before-afresh-{timezone.localtime():%Y%m%d-%H%M%S-%f}"
    aside.mkdir()
    for file in present:
        file.rename(aside / file.name)
    return [aside]
