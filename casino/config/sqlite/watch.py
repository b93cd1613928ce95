"""Notice when the database's files are taken from under a process that has them open.

The system lets it go on writing to a file that has been removed, and SQLite does not look.
"""

import os
import sqlite3
import struct
import threading
from contextlib import closing, suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from django.db import OperationalError

from casino.config.sqlite import DURABLY
from casino.config.sqlite.spares import Spares
from core.db_faults import DataLost, Fault, Loss

# From https://sqlite.org/walformat.html and https://sqlite.org/fileformat2.html#walformat.
_INDEX_HEADER = struct.Struct("=14xHI28x")  # the page size, and how many frames the log holds
_LOG_MAGIC = b"\x37\x7f\x06"
_LOG_HEADER_BYTES, _FRAME_HEADER_BYTES = 32, 24


class SQLiteFiles(NamedTuple):
    database: Path
    log: Path
    log_index: Path

    @classmethod
    def of(cls, database: Path) -> "SQLiteFiles":
        return cls(database, Path(f"{database}-wal"), Path(f"{database}-shm"))


class FileWatch:
    """A loss is final: the process takes nothing more, even if the files come back."""

    files: SQLiteFiles
    # It keeps all three files open, and so the same, and can read them once their names have gone.
    # Being read-only, it does not move the log into a ruined file as it closes.
    keeper: sqlite3.Connection
    _log_index: FileIO  # closing it would drop SQLite's locks on that file, in the whole process

    def __init__(self) -> None:
        self.is_on = False
        self.loss: Loss | None = None
        self.spares = Spares()  # of these very files
        self._lock = threading.Lock()
        self._first_seen: dict[Path, os.stat_result] = {}
        self._sizes: dict[Path, int] = {}
        self._schema_version = 0

    def begin(self, database: Path) -> None:
        """While another connection is open, which has made the log."""
        self.files = SQLiteFiles.of(database.resolve())  # as SQLite does, to place the log
        self.keeper = sqlite3.connect(self.uri("ro"), uri=True, check_same_thread=False)
        self._schema_version = self._read_schema_version()
        self._log_index = FileIO(self.files.log_index)
        self._first_seen = {path: path.stat() for path in (self.files.database.parent, *self.files)}
        self._sizes = {path: self._first_seen[path].st_size for path in self.files}
        self.is_on = True

    def end(self) -> None:
        """Leave everything in the one file, as the last connection to close does."""
        with suppress(OperationalError, sqlite3.Error):
            self.check_thoroughly()
            self.is_on = False
            self.spares.close_all()
            with closing(sqlite3.connect(self.uri("rw"), uri=True)) as last:
                last.executescript(f"{DURABLY}; PRAGMA schema_version")
                self.keeper.close()
                self._log_index.close()

    def uri(self, mode: str) -> str:
        return f"{self.files.database.as_uri()}?mode={mode}"

    def check(self) -> None:
        """Two calls to the system, unless a file has shrunk."""
        self.raise_any_loss()
        if self._has_shrunk(self.files.database):
            self._check_it_was_vacuumed()
        if self._has_shrunk(self.files.log):
            self._check_the_log_is_whole()

    def check_thoroughly(self) -> None:
        self.check()
        self._look_at(self.files.log_index)
        self._check_the_log_is_whole()

    def raise_any_loss(self) -> None:
        if self.loss:
            raise DataLost(self.loss)

    def found_damage(self) -> None:
        self.check_thoroughly()  # which may know the cause
        raise self._lost(Fault.DAMAGED, self.files.database)

    def is_in_place(self, path: Path) -> bool:
        try:
            return os.path.samestat(path.stat(), self._first_seen[path])
        except OSError:
            return False

    def _has_shrunk(self, path: Path) -> bool:
        """The smaller size is not kept until it has been explained, so every thread sees it."""
        before = self._sizes[path]
        size = self._look_at(path).st_size
        if size > before:
            self._sizes[path] = size
        return size < before

    def _look_at(self, path: Path) -> os.stat_result:
        try:
            now = path.stat()
        except (FileNotFoundError, NotADirectoryError):
            raise self._lost(Fault.GONE, path if path.parent.is_dir() else path.parent) from None
        except OSError as error:  # it may pass
            raise OperationalError(error) from error
        if not os.path.samestat(now, self._first_seen[path]):
            is_the_file = self.is_in_place(path.parent)
            raise self._lost(Fault.REPLACED, path if is_the_file else path.parent)
        return now

    def _check_it_was_vacuumed(self) -> None:
        """Nothing else makes the file smaller, and that counts as a change of the schema."""
        path = self.files.database
        with self._lock, suppress(sqlite3.DatabaseError):
            if not self._has_shrunk(path):  # another thread has seen to it
                return
            size, version = self._look_at(path).st_size, self._read_schema_version()
            if size and version > self._schema_version:
                self._sizes[path], self._schema_version = size, version
                return
        raise self._lost(Fault.EMPTIED, path)

    def _check_the_log_is_whole(self) -> None:
        """A checkpoint may empty it, but only after its index has stopped counting on it."""
        with self._lock:
            header = self._read_index_header()
            if len(header) < _INDEX_HEADER.size:
                raise self._lost(Fault.EMPTIED, self.files.log_index)
            page_size, frames = _INDEX_HEADER.unpack(header)
            needed = _LOG_HEADER_BYTES + frames * (_FRAME_HEADER_BYTES + page_size)
            size = self._look_at(self.files.log).st_size
            is_whole = not frames or (size >= needed and self._log_has_its_start())
            if is_whole:
                self._sizes[self.files.log] = size
            elif self._read_index_header() == header:  # else a checkpoint came in between
                raise self._lost(Fault.EMPTIED, self.files.log)

    def _log_has_its_start(self) -> bool:
        """One that was emptied and then written to has its length back, but begins with zeros."""
        try:
            with self.files.log.open("rb", buffering=0) as log:
                return log.read(len(_LOG_MAGIC)) == _LOG_MAGIC
        except OSError as error:
            raise OperationalError(error) from error

    def _read_index_header(self) -> bytes:
        self._log_index.seek(0)
        return self._log_index.read(_INDEX_HEADER.size)

    def _read_schema_version(self) -> int:
        return int(self.keeper.execute("PRAGMA schema_version").fetchall()[0][0])

    def _lost(self, fault: Fault, path: Path) -> DataLost:
        self.loss = self.loss or Loss(fault, path)
        return DataLost(self.loss)


watch = FileWatch()
