"""Keep an uploaded file between its preview and its import, and no longer."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Self

from accounts.refusals import Refusal, gettext_noop
from casino.environment import data_dir

MINUTES_KEPT = 15


@dataclass(frozen=True)
class Upload:
    """Only who sent a file can reach it, and only as the kind for which they sent it."""

    staff_id: int
    kind: str
    token: str

    @classmethod
    def keep(cls, staff_id: int, kind: str, content: bytes) -> Self:
        upload = cls(staff_id, kind, secrets.token_urlsafe())
        _folder().mkdir(mode=0o700, exist_ok=True)
        upload._path.touch(mode=0o600)
        upload._path.write_bytes(content)
        return upload

    def read(self) -> bytes:
        try:
            return self._path.read_bytes()
        except FileNotFoundError:
            message = gettext_noop(
                "That file is no longer here: it was imported, dropped, or left for more than "
                "%(minutes)s minutes. Choose it again."
            )
            raise Refusal("expired", message, minutes=MINUTES_KEPT) from None

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)

    @property
    def _path(self) -> Path:
        return _folder() / sha256(f"{self.staff_id} {self.kind} {self.token}".encode()).hexdigest()


def discard_old_uploads() -> None:
    for path in _folder().glob("*"):
        with suppress(FileNotFoundError):  # another process was quicker
            if time.time() - path.stat().st_mtime > MINUTES_KEPT * 60:
                path.unlink()


def _folder() -> Path:
    return data_dir() / "uploads"
