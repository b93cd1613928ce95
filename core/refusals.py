"""How any part says no. Plain Python, so that games can use it."""

from collections.abc import Mapping
from typing import NamedTuple, Self

KeyPath = tuple[str | int, ...]  # into nested settings; a list's items count from 0


def gettext_noop(message: str) -> str:
    """Mark a message for `makemessages`. It is translated later, in its reader's language."""
    return message


def pgettext_noop(context: str, message: str) -> str:
    """The same for words that mean something else elsewhere. Give the context again to show it."""
    return message


class Phrase(NamedTuple):
    """Words that are marked for translation, and what fills their places."""

    message: str
    details: Mapping[str, object] = {}

    def __str__(self) -> str:
        return self.message % self.details


class Refusal(Exception):
    """A no, with a code for programs and a message for people. Nothing was done."""

    path: KeyPath = ()  # of the setting that it is about, if it is about one

    def __init__(self, code: str, message: str, **details: object) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.details = details

    def at(self, *steps: str | int) -> Self:
        """Say where the fault is, or what holds the place that it already names."""
        self.path = (*steps, *self.path)
        return self

    def __str__(self) -> str:
        return self.message % self.details


def printable(value: object, longest: int = 40) -> str:
    """Someone's input, short and tame enough to repeat in a message."""
    text = "".join(char if char.isprintable() else "?" for char in str(value)[: longest + 1])
    return f"{text[:longest]}…" if len(text) > longest else text


def quoted(value: object) -> str:
    return f"“{printable(value)}”"
