"""Put finished files in place, so that a crash leaves the whole of one or nothing."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from casino.storage.databases import sqlite_code
from core.fsync import flush_file, flush_name
from core.refusals import Refusal, gettext_noop

_STAGING_PREFIX = ".casino-unfinished-"
_DISK_FAULTS = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}


@contextmanager
def staging_folder(folder: Path) -> Iterator[Path]:
    """A private folder inside that one, so that what is made there can be renamed into place."""
    with writing_in(folder), TemporaryDirectory(prefix=_STAGING_PREFIX, dir=folder) as made:
        yield Path(made)


def clear_staging_folders(folder: Path) -> None:
    """Those that a crash left. The caller knows that none is in use."""
    for staging in folder.glob(f"{_STAGING_PREFIX}*"):
        shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _cannot_write(folder, error.strerror) from None
    except Exception as error:
        if sqlite_code(error) in _DISK_FAULTS:
            raise _cannot_write(folder, error) from None
        raise


def flush_as_private(draft: Path) -> None:
    """Make it its owner's alone, and wait until it is on disk."""
    with suppress(PermissionError):  # a memory stick's FAT has no owners
        draft.chmod(0o600)
    flush_file(draft)


def put_in_place(draft: Path, path: Path, *, replace: bool = True) -> None:
    if replace:
        draft.replace(path)
    else:
        _add(draft, path)
    flush_name(path)


def already_there(path: Path) -> Refusal:
    message = gettext_noop("%(name)s already exists. Choose another name, or add --replace.")
    return Refusal("exists", message, name=path)


def _add(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)  # unlike a rename, it fails if the name has been taken meanwhile
    except OSError:
        if path.exists():
            raise already_there(path) from None
        draft.rename(path)  # this file system has no links


def _cannot_write(folder: Path, cause: object) -> Refusal:
    message = gettext_noop("Cannot write in %(folder)s: %(cause)s. Nothing was changed.")
    return Refusal("unwritable", message, folder=folder, cause=cause)
