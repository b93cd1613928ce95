"""Answers a browser's plain request for a static file from memory, as it comes off the wire.

A guest's phone asks for over a hundred, and Twisted and ASGI take a dozen times as long over each.
Anything unusual in a request leaves it to them.
"""

import re
from collections.abc import Callable
from functools import cache

_REQUEST = re.compile(rb"GET (/static/[!-~]+) HTTP/1\.1(\r\n(?:[A-Za-z0-9-]+: [ -~]*\r\n)+)\r\n")
_TAKES_GZIP = re.compile(rb"\naccept-encoding: gzip[,\r]")
_UNUSUAL = re.compile(
    rb"\n(?:range|if-|content-|transfer-|expect|upgrade|connection: (?!keep-alive\r))"
)

Read = Callable[[str], tuple[list[tuple[bytes, bytes]], bytes]]  # a file's headers and content

_readers: dict[bytes, Read] = {}


def offer(paths: list[str], read: Read) -> None:
    _readers.update(dict.fromkeys(map(str.encode, paths), read))


def answer_to(data: bytes) -> bytes | None:
    """If the data is just one such request."""
    if not ((asked := _REQUEST.fullmatch(data)) and asked[1] in _readers):
        return None
    headers = asked[2].lower()
    return (
        _answer(asked[1]) if _TAKES_GZIP.search(headers) and not _UNUSUAL.search(headers) else None
    )


@cache
def _answer(path: bytes) -> bytes:
    headers, content = _readers[path](path.decode())
    return b"\r\n".join([b"HTTP/1.1 200 OK", *map(b": ".join, headers), b"", content])
