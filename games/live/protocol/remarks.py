"""The commands of the table's chat. No game sees them, and they are never logged as moves."""

import re
import unicodedata
from itertools import groupby, islice
from typing import Annotated, Literal

from pydantic import AfterValidator

from core.refusals import Refusal, gettext_noop
from games.engine.commands import Command

LONGEST_LINE = 140

_JOINERS = "\u200c\u200d"  # which emoji and some scripts need
_BLANK_LETTERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
_MARKS_ON_A_LETTER = 4  # more would tower over the neighbouring lines


def tidy(text: str) -> str:
    """One line, without the characters that hide, reorder or overrun the text around them."""
    spaced = " ".join(_BLANK_LETTERS.sub(" ", text).split())
    shown = "".join(filter(_is_harmless, spaced))
    runs = groupby(unicodedata.normalize("NFC", shown), key=_is_mark)
    kept = ("".join(islice(run, _MARKS_ON_A_LETTER if marks else None)) for marks, run in runs)
    return " ".join("".join(kept).split())


def read_line(text: str) -> str:
    line = tidy(text)
    if all(_is_mark(char) or char == " " for char in line):
        raise Refusal("invalid_message", gettext_noop("Write something first."))
    if len(line) > LONGEST_LINE:
        message = gettext_noop("A line of chat may have at most %(most)s characters.")
        raise Refusal("invalid_message", message, most=LONGEST_LINE)
    return line


def _is_harmless(char: str) -> bool:
    return char in _JOINERS or unicodedata.category(char) not in {"Cc", "Cf", "Cs"}


def _is_mark(char: str) -> bool:
    return char in _JOINERS or unicodedata.category(char) in {"Mn", "Me"}


class Remark(Command):
    @property
    def content(self) -> dict[str, str]:
        return self.model_dump(exclude={"type", "id"})


class Say(Remark):
    text: Annotated[str, AfterValidator(read_line)]


class React(Remark):
    reaction: Literal["luck", "bravo", "laugh", "wow", "ouch", "thanks"]


REMARKS: dict[str, type[Command]] = {"say": Say, "react": React}
