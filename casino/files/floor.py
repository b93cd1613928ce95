"""A floor file as an import like the others. `casino.setup.floor` knows its format."""

import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.audit_trail import Attribution
from accounts.backoffice.reports import listed
from casino.files.proposal import Effect, Proposal, Shown
from casino.files.sheets.dates import DateOrder
from casino.files.sheets.problems import fault
from casino.files.text_files import decoded
from casino.setup.floor import apply_floor, export_floor, read_floor
from core.refusals import gettext_noop

_HOUSE = "[house]"  # no table's slug

Sections = dict[str, dict[str, Any]]


def export_floor_file() -> Iterator[str]:
    yield export_floor()


class FloorProposal(Proposal):
    headings = (_("Where"), _("Setting"), _("Now"), _("In the file"))

    def __init__(self, content: bytes, dates: DateOrder | None = None) -> None:
        if not (text := decoded(content)).strip():
            raise fault(gettext_noop("The file is empty."))
        self._floor = read_floor(text)
        with transaction.atomic():  # the one sure way to know what it does is to try it
            before, after = self._apply()
            transaction.set_rollback(True)
        effects = {place: Effect.of(before.get(place), after[place]) for place in after}
        self.counts = Counter(effects.values())
        self._foreseen = list(_differences(before, after))
        self.sample = [
            Shown(effects[place], (place, name, _worded(old), _worded(new)))
            for place, name, old, new in self._foreseen
        ]

    def effects(self) -> object:
        return self._foreseen

    @transaction.atomic
    def carry_out(self, attribution: Attribution) -> None:
        differences = list(_differences(*self._apply()))
        attribution.record(
            gettext_noop("Imported a floor file"),
            before={f"{place} {name}": old for place, name, old, _new in differences},
            after={f"{place} {name}": new for place, name, _old, new in differences},
        )

    def summary(self, *, done: bool) -> str:
        changed = [gettext("the house settings")] * self._changes.house + self._changes.tables
        if not changed:
            return gettext("Nothing to change.")
        message = gettext("Set: %(what)s.") if done else gettext("Would set: %(what)s.")
        return message % {"what": listed(changed)}

    def _apply(self) -> tuple[Sections, Sections]:
        before = _sections()
        self._changes = apply_floor(self._floor)
        self.notes = self._changes.left_alone
        return before, _sections()


def _sections() -> Sections:
    floor = tomllib.loads(export_floor())
    return {_HOUSE: floor["house"]} | {
        table.pop("slug"): table for table in floor.get("tables", [])
    }


def _differences(before: Sections, after: Sections) -> Iterator[tuple[str, str, Any, Any]]:
    for place, settings in after.items():
        present = before.get(place, {})
        for name in settings | present:
            if present.get(name) != settings.get(name):
                yield place, name, present.get(name), settings.get(name)


def _worded(value: object) -> str:
    match value:
        case list():
            return ", ".join(map(_worded, value))
        case dict():
            return f"({': '.join(map(_worded, value.values()))})"
        case bool():
            return gettext("yes") if value else gettext("no")
    return "" if value is None else str(value)
