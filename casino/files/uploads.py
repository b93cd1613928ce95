"""Keep an uploaded file between its preview and its import, and no longer."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Self

from django.contrib import messages
from filelock import FileLock

from casino.config.environment import data_dir, make_data_dir
from casino.models import Receipt
from core.refusals import Refusal, gettext_noop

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

    def keep_answer(self, reason: str, answer: str) -> None:
        Receipt.objects.create(digest=self._digest(reason), said=[[messages.SUCCESS, answer]])

    def answer_to(self, reason: str) -> str | None:
        """What was said when it was imported for this reason, if it was."""
        receipt = Receipt.objects.filter(digest=self._digest(reason)).first()
        return receipt.said[0][1] if receipt and receipt.said else None

    @property
    def _path(self) -> Path:
        return _folder() / self._digest()

    def _digest(self, *more: str) -> str:
        return sha256(
            " ".join([str(self.staff_id), self.kind, self.token, *more]).encode()
        ).hexdigest()


def one_import_at_a_time() -> FileLock:
    return FileLock(make_data_dir() / "import.lock")


def discard_old_uploads() -> None:
    for path in _folder().glob("*"):
        with suppress(FileNotFoundError):  # another process was quicker
            if time.time() - path.stat().st_mtime > MINUTES_KEPT * 60:
                path.unlink()


def _folder() -> Path:
    return data_dir() / "uploads"
