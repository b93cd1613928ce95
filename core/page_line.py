"""The pages that wait for their turn to be drawn. The writer leaves them room between batches."""

from collections.abc import Iterator
from contextlib import contextmanager

waiting: set[object] = set()


@contextmanager
def in_line() -> Iterator[None]:
    waiting.add(page := object())
    try:
        yield
    finally:
        waiting.discard(page)
