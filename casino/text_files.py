"""Read text as editors and shells really save it."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, TextIO

from accounts.refusals import Refusal, gettext_noop

LARGEST_MEGABYTES = 20
_LARGEST = LARGEST_MEGABYTES * 1024 * 1024


def read_text(name: str) -> str:
    with _decoded(name) as text:
        content = text.read(_LARGEST + 1)
    if len(content) > _LARGEST:
        message = gettext_noop("The file is larger than %(most)s MB.")
        raise Refusal("too_large", message, most=LARGEST_MEGABYTES)
    return content


def read_lines(name: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. The file may be of any length."""
    with _decoded(name) as text:
        for number, line in enumerate(iter(lambda: text.readline(_LARGEST + 1), ""), 1):
            if len(line) > _LARGEST:
                message = gettext_noop("Line %(number)s is longer than %(most)s MB.")
                raise Refusal("too_large", message, number=number, most=LARGEST_MEGABYTES)
            if content := line.lstrip("\ufeff").strip():  # joined files have a mark each
                yield number, content


@contextmanager
def _decoded(name: str) -> Iterator[TextIO]:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as raw:
            yield _as_text(raw)
    except OSError as error:
        message = gettext_noop("Cannot read %(name)s: %(cause)s.")
        raise Refusal("unreadable", message, name=name, cause=error.strerror) from None
    except UnicodeError:
        message = gettext_noop("%(name)s is not a text file.")
        raise Refusal("unreadable", message, name=name) from None


def _as_text(raw: BinaryIO) -> TextIO:
    buffered = io.BufferedReader(raw)  # type: ignore[type-var]
    start = buffered.peek(2)[:2]
    if start in {codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE}:  # what PowerShell's `>` writes
        return io.TextIOWrapper(buffered, "utf-16")
    return io.TextIOWrapper(buffered, "utf-8-sig", errors="windows-1252")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("windows-1252"), error.end


codecs.register_error("windows-1252", _as_windows_1252)
