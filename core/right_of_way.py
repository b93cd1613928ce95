"""Pages and the writer share one interpreter, and each gives way to the other.

No page is begun while a batch is being decided. After a batch the writer pauses if pages are in
line, and so its next one is larger, and costs less for each bet.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT = 0.05  # seconds, of a page
PAUSE = 0.025  # of the writer

_no_batch = threading.Event()
_no_batch.set()
_in_line: set[object] = set()


@contextmanager
def for_a_batch() -> Iterator[None]:
    _no_batch.clear()
    try:
        yield
    finally:
        _no_batch.set()


def let_a_batch_by() -> None:
    _no_batch.wait(LONGEST_WAIT)


@contextmanager
def page_in_line() -> Iterator[None]:
    _in_line.add(page := object())
    try:
        yield
    finally:
        _in_line.discard(page)


def are_pages_in_line() -> bool:
    return bool(_in_line)
