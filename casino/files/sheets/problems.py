"""Say what is wrong with a file, and where."""

import re
from collections.abc import Sequence

from accounts.documents import masked
from core.refusals import Refusal, gettext_noop, quoted

_LIKE_A_DOCUMENT = re.compile(r"[0-9]{5,}[A-Za-z]?|[0-9]{1,2}([. ])[0-9]{3}\1[0-9]{3}")


class Problems(Refusal):
    """Several faults at once, so that a file need not be tried again for each.

    In words it is the first of them.
    """

    def __init__(self, causes: Sequence[Refusal]) -> None:
        super().__init__(causes[0].code, causes[0].message, **causes[0].details)
        self.causes = causes


def causes_of(refusal: Refusal) -> Sequence[Refusal]:
    return refusal.causes if isinstance(refusal, Problems) else [refusal]


def fault(message: str, **details: object) -> Refusal:
    return Refusal("invalid_file", message, **details)


def at_line(line: int, cause: Refusal) -> Refusal:
    return Refusal(cause.code, gettext_noop("Line %(line)s: %(cause)s"), line=line, cause=cause)


def without_documents(text: str) -> str:
    """A cell that is fit to show: a document may have slipped into any column."""
    return _LIKE_A_DOCUMENT.sub(lambda number: masked(number[0]), text)


def cited(text: str) -> str:
    return quoted(without_documents(text))
