"""An import that has been read and checked, and is not yet carried out."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from hashlib import sha256
from heapq import nsmallest
from typing import ClassVar, Generic, NamedTuple, TypeVar

from django.db.models import TextChoices
from django.utils.formats import number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.audit_trail import Attribution
from casino.files.sheets.columns import Layout
from casino.files.sheets.dates import DateOrder
from casino.files.sheets.problems import fault
from casino.files.sheets.reading import read_sheet
from casino.files.sheets.sheet import Sheet
from core.csv_writing import Cell
from core.refusals import Refusal
from nights.models import Night

ROWS_SHOWN = 12

Entry = TypeVar("Entry")


class Effect(TextChoices):
    ADDED = "added", _("New")
    CHANGED = "changed", _("Changed")
    UNCHANGED = "unchanged", _("Already on file")

    @classmethod
    def of(cls, present: object | None, proposed: object) -> "Effect":
        if present is None:
            return cls.ADDED
        return cls.UNCHANGED if present == proposed else cls.CHANGED


# A few changes must not hide behind a thousand additions.
_PLACE = {Effect.CHANGED: 1, Effect.ADDED: 2, Effect.UNCHANGED: 3}


class Shown(NamedTuple):
    effect: Effect
    cells: Sequence[Cell]


class Proposal(ABC):
    """Making one changes nothing, and raises a `Refusal` if anything in the file is wrong."""

    headings: ClassVar[Sequence[StrOrPromise]]

    counts: Counter[Effect]
    sample: list[Shown]  # fit to show: no document is whole
    not_shown = 0
    notes: list[Refusal]
    night: Night | None = None  # that it is for or, once it is carried out, that it saved

    @abstractmethod
    def __init__(self, content: bytes, dates: DateOrder | None = None) -> None: ...

    @abstractmethod
    def carry_out(self, attribution: Attribution) -> None:
        """All or nothing, with its line in the audit trail."""

    @abstractmethod
    def summary(self, *, done: bool) -> str: ...

    @abstractmethod
    def effects(self) -> object:
        """All that it would change, the same in every language."""

    @property
    def fingerprint(self) -> str:
        """Tells whether it would still do what a preview showed."""
        return sha256(repr(self.effects()).encode()).hexdigest()

    @property
    def changes_anything(self) -> bool:
        return self.counts.total() > self.counts[Effect.UNCHANGED]


class SheetProposal(Proposal, Generic[Entry]):
    """Of a kind that comes as a spreadsheet or a list."""

    layout: ClassVar[Layout]

    def __init__(self, content: bytes, dates: DateOrder | None = None) -> None:
        sheet = read_sheet(content, self.layout)
        self.notes = list(sheet.notes())
        self.entries = self.compare(sheet, dates)
        self.counts = Counter(self.entries.values())
        first = nsmallest(ROWS_SHOWN, self.entries.items(), key=lambda item: _PLACE[item[1]])
        self.sample = [Shown(effect, self.show(entry)) for entry, effect in first]
        self.not_shown = len(self.entries) - len(first)

    @abstractmethod
    def compare(self, sheet: Sheet, dates: DateOrder | None) -> Mapping[Entry, Effect]:
        """The file's entries, each with what it would do to those on file."""

    @abstractmethod
    def show(self, entry: Entry) -> Sequence[Cell]: ...

    def note_count(self, count: int, message: str) -> None:
        if count:
            self.notes.append(fault(message, count=Decimal(count)))  # so that it is grouped

    @property
    def to_write(self) -> list[Entry]:
        return [entry for entry, effect in self.entries.items() if effect != Effect.UNCHANGED]

    def effects(self) -> object:
        return self.to_write, self.counts[Effect.CHANGED]

    def summary(self, *, done: bool) -> str:
        if not self.changes_anything:
            message = gettext("Nothing to change: %(unchanged)s already on file.")
        elif done:
            message = gettext(
                "Added %(added)s, changed %(changed)s; %(unchanged)s already on file."
            )
        else:
            message = gettext(
                "Would add %(added)s, change %(changed)s; %(unchanged)s already on file."
            )
        return message % {
            effect.value: number_format(self.counts[effect], force_grouping=True)
            for effect in Effect
        }

    def record(self, attribution: Attribution, action: str, before: int, after: int) -> None:
        changed = self.counts[Effect.CHANGED]
        attribution.record(
            action, before={"count": before}, after={"count": after, "changed": changed}
        )
