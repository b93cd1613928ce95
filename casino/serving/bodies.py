"""Bounds a request's body as it arrives. Daphne stores all of it before any application runs."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any, ClassVar

from daphne import http_protocol
from daphne.server import twisted_loop
from django.conf import settings

from casino.files.text_files import LARGEST, LARGEST_MEGABYTES
from casino.serving.connections import keep_open
from casino.serving.rejections import rejection

LARGEST_FORM: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
LARGEST_UPLOAD = LARGEST + LARGEST_FORM
UPLOADS_PATH = b"/admin/files/import/"
# Who is sending is not known yet, so all the uploads in hand share one allowance.
ROOM_FOR_UPLOADS = 3 * LARGEST_UPLOAD
# A browser reads no answer until it has sent everything, and shows none if it is cut off.
LINGER_SECONDS = 10


def limit_bodies() -> None:
    """Daphne has no setting for its request class, but looks this name up for each connection."""
    http_protocol.WebRequest = BoundedRequest


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Overrides only Twisted's public steps: headers are in, a chunk is in, all is in."""

    room: ClassVar[int] = ROOM_FOR_UPLOADS

    def __init__(self, *args: Any) -> None:
        # Twisted would parse each form too, on the event loop, and nobody reads its result.
        super().__init__(*args, parsePOSTFormSubmission=False)
        self._largest, self._size, self._room_taken = LARGEST_FORM, 0, 0
        self._is_refused = False
        self.notifyFinish().addBoth(self._give_room_back)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        has_files = (self.getHeader(b"content-type") or b"").lower().startswith(b"multipart/")
        # A request that becomes a socket never finishes, and so would never give its room back.
        if has_files and not self.getHeader(b"upgrade"):
            self._largest = LARGEST_UPLOAD
        super().gotLength(length)
        if length and length > self._largest:
            self._refuse_as_too_large()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self._is_refused:
            return
        self._size += len(data)
        if self._size > self._largest:
            self._refuse_as_too_large()
        elif self._size > LARGEST_FORM and not self._take_room(len(data)):
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE)
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:  # noqa: N802
        if not self._is_refused and self._size > LARGEST_FORM and not path.startswith(UPLOADS_PATH):
            self._refuse_as_too_large()  # Twisted tells the path only now
        if self._is_refused:
            self.loseConnection()
        else:
            self.notifyFinish().addBoth(keep_open(self.transport))
            super().requestReceived(command, path, version)

    def _take_room(self, size: int) -> bool:
        if size > BoundedRequest.room:
            return False
        BoundedRequest.room -= size
        self._room_taken += size
        return True

    def _give_room_back(self, _outcome: object = None) -> None:
        BoundedRequest.room += self._room_taken
        self._room_taken = 0

    def _refuse_as_too_large(self) -> None:
        limits = {"kilobytes": LARGEST_FORM // 1024, "megabytes": LARGEST_MEGABYTES}
        self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, **limits)

    def _refuse(self, status: HTTPStatus, **context: int) -> None:
        """Answer at once, and drop whatever else comes."""
        self._is_refused = True
        self.content.close()
        self._give_room_back()
        self.requestHeaders.removeHeader(b"Expect")  # or Twisted would ask for the body
        headers, page = rejection(status, self._headers(), **context)
        self.clientproto = b"HTTP/1.1"
        self.setResponseCode(status.value)
        for name, value in (*headers, (b"Connection", b"close")):
            self.setHeader(name, value)
        self.write(page)
        twisted_loop.call_later(LINGER_SECONDS, self.transport.abortConnection)

    def _headers(self) -> Iterator[tuple[bytes, bytes]]:
        for name, values in self.requestHeaders.getAllRawHeaders():
            yield name, values[-1]
