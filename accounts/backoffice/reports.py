"""What staff are told after a task: what happened, to how many, and why not to the rest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext

from core.refusals import Refusal
from core.translation import in_words

MOST_NAMED = 10  # messages travel in a cookie

Plural = Any  # from `ngettext_lazy(..., "count")`, with places for `count` and `names`


@dataclass
class _Line:
    level: int
    words: Plural
    details: dict[str, object]
    names: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return str(
            self.words % {"count": len(self.names), "names": listed(self.names), **self.details}
        )


class TaskReport:
    """Entries that met the same fate are told in one sentence."""

    def __init__(self) -> None:
        self._lines: dict[str, _Line] = {}
        self.refusals: list[str] = []

    def done(self, entry: object, words: Plural, **details: object) -> None:
        self._add(entry, _Line(messages.SUCCESS, words, details))

    def skipped(self, entry: object, words: Plural, **details: object) -> None:
        """There was nothing to do to it."""
        self._add(entry, _Line(messages.WARNING, words, details))

    @contextmanager
    def trying(self) -> Iterator[None]:
        """A refusal undoes the work on one entry, and the task goes on with the rest."""
        try:
            with transaction.atomic():
                yield
        except Refusal as refusal:
            self.refusals.append(in_words(refusal))

    @property
    def is_refused(self) -> bool:
        is_done = (line.level == messages.SUCCESS for line in self._lines.values())
        return bool(self.refusals) and not any(is_done)

    def lines(self) -> Iterator[tuple[int, str]]:
        for line in sorted(self._lines.values(), key=lambda line: line.level):
            yield line.level, str(line)
        if count := len(self.refusals):
            words = ngettext(
                "%(count)s was refused: %(causes)s", "%(count)s were refused: %(causes)s", count
            )
            yield messages.ERROR, words % {"count": count, "causes": listed(self.refusals, " ")}

    def tell(self, request: HttpRequest) -> None:
        for level, words in self.lines():
            messages.add_message(request, level, words)

    def _add(self, entry: object, line: _Line) -> None:
        self._lines.setdefault(str(line), line).names.append(str(entry))


def listed(names: Sequence[object], between: str = ", ") -> str:
    first = between.join(map(str, names[:MOST_NAMED]))
    if len(names) <= MOST_NAMED:
        return first
    return gettext("%(names)s and %(more)s more") % {
        "names": first,
        "more": len(names) - MOST_NAMED,
    }
