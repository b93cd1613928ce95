"""The backup file: a ZIP archive of a manifest and an SQLite database.

The archive's checksums notice a changed byte, which SQLite alone would not.
"""

import json
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel

from core.refusals import Refusal, gettext_noop

FORMAT = 1
MANIFEST = "casino-backup.json"
DATABASE = "casino.sqlite3"

_SQLITE_MAGIC = b"SQLite format 3\0"
_SMALLEST_PAGE = 512
_FIRST_NAME_AT = 30  # in any ZIP archive
_LONGEST_MANIFEST = 64 * 1024
# All that `zipfile`, `json` and pydantic raise for bytes that make no sense.
_NONSENSE = (BadZipFile, EOFError, LookupError, RuntimeError, TypeError, ValueError, zlib.error)


class Marks(BaseModel):
    """How far a casino had got, by which an automatic backup is known to be out of date."""

    casino: str
    closed_days: int
    deeds: str


class Manifest(BaseModel):
    format: int = FORMAT
    version: str
    taken_at: AwareDatetime
    time_zone: str
    secret_key: str | None
    marks: Marks | None = None
    rescued: bool = False


def pack(manifest: Manifest, database: Path, path: Path) -> None:
    unused = {name for name in ("marks", "rescued") if not getattr(manifest, name)}
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2, exclude=unused))
        archive.write(database, DATABASE)


def read_manifest(path: Path) -> Manifest | None:
    """None for a bare SQLite file, such as the copy that is kept before a migration."""
    start = _start_of(path)
    if start.startswith(_SQLITE_MAGIC):
        return None
    if start[_FIRST_NAME_AT:] != MANIFEST.encode():
        raise foreign(path)
    with _opened(path) as archive, archive.open(MANIFEST) as member:
        fields = json.loads(member.read(_LONGEST_MANIFEST))
        if fields["format"] > FORMAT:
            raise too_new(path, f"format {fields['format']}")
        return Manifest.model_validate(fields)


def unpack(path: Path, database: Path) -> None:
    if _start_of(path).startswith(_SQLITE_MAGIC):
        _copy_bare(path, database)
        return
    with _opened(path) as archive, archive.open(DATABASE) as member, database.open("wb") as copy:
        shutil.copyfileobj(member, copy)


def foreign(path: Path) -> Refusal:
    return Refusal("foreign", gettext_noop("%(name)s is not a casino's backup."), name=path)


def damaged(path: Path) -> Refusal:
    message = gettext_noop("%(name)s is damaged or cut short. Use another copy.")
    return Refusal("damaged", message, name=path)


def too_new(path: Path, sign: str) -> Refusal:
    message = gettext_noop(
        "%(name)s is from a newer version of the casino (%(sign)s). Upgrade, then restore it."
    )
    return Refusal("too_new", message, name=path, sign=sign)


def _start_of(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Refusal("unreadable", gettext_noop("%(name)s is not a file."), name=path)
        with path.open("rb") as file:
            return file.read(_FIRST_NAME_AT + len(MANIFEST))
    except OSError as error:
        message = gettext_noop("Cannot read %(name)s: %(cause)s.")
        raise Refusal("unreadable", message, name=path, cause=error.strerror) from None


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            if any(
                m.header_offset < 0 or m.compress_type != ZIP_DEFLATED for m in archive.filelist
            ):
                raise damaged(path)  # or reading would fail as if the disk had
            yield archive
    except _NONSENSE:
        raise damaged(path) from None


def _copy_bare(path: Path, database: Path) -> None:
    if path.stat().st_size % _SMALLEST_PAGE:  # SQLite would fill the last one with zeros
        raise damaged(path)
    # Its latest changes may be in a log beside it. If there is none, none must be left there.
    path = path.resolve()
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    with (
        closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as source,
        closing(sqlite3.connect(database)) as copy,
    ):
        source.backup(copy)
