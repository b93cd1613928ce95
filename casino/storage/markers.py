"""What shows, outside a database, that there was a casino in it."""

from pathlib import Path

from django.conf import settings

from casino.config.environment import data_dir
from casino.storage import series
from casino.storage.databases import database_key, sqlite_path
from core.fsync import flush_file, flush_name

_OPENED = "opened-"
_LEFT_BY_A_SERVER = ("earnings.csv", "setup-token")


def opened_mark() -> Path:
    """One for each database, since a folder may serve an SQLite file and then PostgreSQL."""
    return data_dir() / f"{_OPENED}{database_key()}"


def loss_note() -> Path:
    """Left by a server that lost its SQLite file. What has that name now may even look sound."""
    return data_dir() / "database-lost"


def was_opened() -> bool:
    if settings.IS_THROWAWAY:
        return False
    return opened_mark().exists() or bool(unmarked_signs() or series.stored())


def unmarked_signs() -> list[Path]:
    """For an SQLite casino of a release that left no mark."""
    folder, file = data_dir(), sqlite_path()
    if not file or any(folder.glob(f"{_OPENED}*")):
        return []
    # The key is made after the tables. It may be put there beforehand, but not with an empty file.
    is_empty = file.exists() and not file.stat().st_size
    names = (*_LEFT_BY_A_SERVER, "secret-key") if is_empty else _LEFT_BY_A_SERVER
    return [folder / name for name in names if (folder / name).exists()]


def leave(sign: Path) -> None:
    if not (settings.IS_THROWAWAY or sign.exists()):
        sign.touch(mode=0o600)
        flush_file(sign)
        flush_name(sign)
