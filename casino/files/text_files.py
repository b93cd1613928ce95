"""Read text as editors, shells and spreadsheets really save it."""

import codecs
import io
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from json import detect_encoding
from pathlib import Path
from typing import BinaryIO

from core.refusals import Refusal, gettext_noop

LARGEST_MEGABYTES = 20
LARGEST = LARGEST_MEGABYTES * 1024 * 1024

# What Excel saves as "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
_CODE_PAGES = ("windows-1252", "mac-roman", "cp850")
_USUAL_IN_WORDS = frozenset("áàçéèíïñóòúüäöãõâêôÁÀÇÉÈÍÏÑÓÒÚÜ·ºª’“”€\xa0")
_CONTROL_CHARACTER = re.compile("[\x01-\x08\x0e-\x1a]")
_STRAY_IN_A_WORD = re.compile("(?<=[A-Za-z])[\udc80-\udcff]|[\udc80-\udcff](?=[a-z])")


def read_bytes(name: str) -> bytes:
    """The file of that name, or standard input for `-`."""
    with _opened(name) as file:
        content = file.read(LARGEST + 1)
    check_size(len(content))
    return content


def check_size(size: int, megabytes: int = LARGEST_MEGABYTES) -> None:
    if size > megabytes * 1024 * 1024:
        message = gettext_noop("The file is larger than %(most)s MB.")
        raise Refusal("too_large", message, most=megabytes)


def decoded(content: bytes) -> str:
    """The text, with a line feed for every kind of line end."""
    encoding = detect_encoding(content)  # tells UTF-8, -16 and -32 apart, with or without a mark
    try:
        text = _as_utf_8(content) if encoding.startswith("utf-8") else content.decode(encoding)
    except UnicodeError:
        raise _not_text() from None
    # Files that were joined have a mark each, and DOS ends a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a\0")
    if len(_CONTROL_CHARACTER.findall(text, 0, 2000)) > 2:  # one or two may come with a paste
        raise _not_text()
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_lines(name: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. The file may be of any length."""
    with _opened(name) as file:
        buffered = io.BufferedReader(file)  # type: ignore[type-var]
        text = io.TextIOWrapper(buffered, detect_encoding(buffered.peek(4)), "windows-1252")
        for number, line in enumerate(iter(lambda: text.readline(LARGEST + 1), ""), 1):
            if len(line) > LARGEST:
                message = gettext_noop("Line %(number)s is longer than %(most)s MB.")
                raise Refusal("too_large", message, number=number, most=LARGEST_MEGABYTES)
            if content := line.lstrip("\ufeff").strip():
                yield number, content


@contextmanager
def _opened(name: str) -> Iterator[BinaryIO]:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            yield file
    except OSError as error:
        message = gettext_noop("Cannot read %(name)s: %(cause)s.")
        raise Refusal("unreadable", message, name=name, cause=error.strerror) from None
    except UnicodeError:
        raise _not_text() from None


def _as_utf_8(content: bytes) -> str:
    """Bytes that are not UTF-8 are read by the code page that makes the most words of them."""
    try:
        return content.decode()
    except UnicodeDecodeError:
        text = content.decode(errors="surrogateescape")
    strays = bytes(ord(stray) & 0xFF for stray in _STRAY_IN_A_WORD.findall(text))

    def likelihood(page: str) -> int:
        return sum(char in _USUAL_IN_WORDS for char in strays.decode(page, "replace"))

    upper_half = bytes(range(0x80, 0x100)).decode(max(_CODE_PAGES, key=likelihood), "replace")
    return text.translate(dict(enumerate(upper_half, 0xDC80)))


def _not_text() -> Refusal:
    return Refusal("unreadable", gettext_noop("This is not a text file."))


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("windows-1252"), error.end


codecs.register_error("windows-1252", _as_windows_1252)
