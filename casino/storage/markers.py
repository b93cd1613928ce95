"""Marker files, which show outside a database that there was a casino in it."""

from pathlib import Path

from django.conf import settings

from casino.config.environment import data_dir
from casino.storage import series
from casino.storage.databases import database_key, sqlite_path
from core.fsync import flush_file, flush_name

_OPENED = "opened-"
_LEFT_BY_A_SERVER = ("earnings.csv", "setup-token")


def opened_marker() -> Path:
    """One for each database, since a folder may serve an SQLite file and then PostgreSQL."""
    return data_dir() / f"{_OPENED}{database_key()}"


def loss_marker() -> Path:
    """Left by a server that lost its SQLite file. What has that name now may even look sound."""
    return data_dir() / "database-lost"


def was_opened() -> bool:
    if settings.IS_THROWAWAY:
        return False
    return opened_marker().exists() or bool(legacy_markers() or series.stored())


def legacy_markers() -> list[Path]:
    """For an SQLite casino of a release that left no marker."""
    folder, file = data_dir(), sqlite_path()
    if not file or any(folder.glob(f"{_OPENED}*")):
        return []
    # The key is made after the tables. It may be put there beforehand, but not with an empty file.
    is_empty = file.exists() and not file.stat().st_size
    names = (*_LEFT_BY_A_SERVER, "secret-key") if is_empty else _LEFT_BY_A_SERVER
    return [folder / name for name in names if (folder / name).exists()]


def write(marker: Path) -> None:
    if not (settings.IS_THROWAWAY or marker.exists()):
        marker.touch(mode=0o600)
        flush_file(marker)
        flush_name(marker)
