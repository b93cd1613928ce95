"""The backups that the casino takes by itself: where they are, and which are kept.

They are numbered, and never put in order by a date: the clock may have been wrong.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone

from casino.config.environment import backup_dir, data_dir
from casino.storage import archive, disk
from casino.storage.databases import database_key, short_digest, sqlite_path
from core.refusals import Refusal


class BackupKind(StrEnum):
    PLAY = "play"
    CLOSE = "close"
    RESCUED = "rescued"


KEPT = {BackupKind.PLAY: 6, BackupKind.CLOSE: 7}  # what was rescued is for the host to delete
_ASIDE = "earlier-"
_NAME = re.compile(rf"(\d+)-[\d-]+-({'|'.join(BackupKind)})\.zip")


class ListedBackup(NamedTuple):
    number: int
    kind: BackupKind
    path: Path


class Backup(NamedTuple):
    kind: BackupKind
    path: Path
    manifest: archive.Manifest


def is_in_the_data_folder() -> bool:
    return backup_dir().is_relative_to(data_dir())


def folder() -> Path:
    """This casino's own, where several may have been given the same place."""
    whose = "" if is_in_the_data_folder() else f"-{short_digest(data_dir())}"
    return backup_dir() / f"{database_key()}{whose}"


def stored() -> list[ListedBackup]:
    """The newest first."""
    return sorted((entry for place in _places() for entry in _entries_in(place)), reverse=True)


def latest() -> Backup | None:
    return next(readable(), None)


def readable() -> Iterator[Backup]:
    """The newest first. One that has been cut short is passed over."""
    for _number, kind, path in stored():
        with suppress(Refusal, OSError):
            if manifest := archive.read_manifest(path):
                yield Backup(kind, path, manifest)


def kept_for_good() -> list[Path]:
    """The rescued backups, and the folders of those set aside, which `prune` never deletes."""
    rescued = [entry.path for entry in stored() if entry.kind is BackupKind.RESCUED]
    return rescued + sorted(aside for place in _places() for aside in place.glob(f"{_ASIDE}*"))


def next_path(kind: BackupKind) -> Path:
    place = _rescue_folder() if kind is BackupKind.RESCUED else folder()
    make(place)
    number = max((entry.number for entry in stored()), default=0) + 1
    return place / f"{number:06}-{timezone.localtime():%Y%m%d-%H%M}-{kind}.zip"


def make(place: Path) -> None:
    """Never the data folder with it, whose loss must not be covered up."""
    with disk.writing_in(place):
        if place == folder():
            backup_dir().mkdir(mode=0o700, exist_ok=True)
        place.mkdir(mode=0o700, exist_ok=True)


def prune() -> None:
    for kind, kept in KEPT.items():
        for entry in [each for each in stored() if each.kind is kind][kept:]:
            entry.path.unlink(missing_ok=True)


def set_aside() -> list[Path]:
    """They are another casino's, so this one's must not push them out. Gives where they went."""
    name = f"{_ASIDE}{timezone.localtime():%Y%m%d-%H%M%S-%f}"
    entries = stored()
    for _number, _kind, path in entries:
        (path.parent / name).mkdir(exist_ok=True)
        path.rename(path.parent / name / path.name)
    return sorted({entry.path.parent / name for entry in entries})


def _rescue_folder() -> Path:
    """Not in the data folder, whose removal may still be under way."""
    return Path(f"{data_dir()}-rescued") if is_in_the_data_folder() else folder()


def _places() -> set[Path]:
    return {folder(), _rescue_folder()} if sqlite_path() else {folder()}


def _entries_in(place: Path) -> Iterator[ListedBackup]:
    with suppress(OSError):
        for path in place.iterdir():
            if parts := _NAME.fullmatch(path.name):
                yield ListedBackup(int(parts[1]), BackupKind(parts[2]), path)
