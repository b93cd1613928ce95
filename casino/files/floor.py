"""A floor file as an import like the others. `casino.setup.floor` knows its format."""

import tomllib
from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext

from accounts.audit_trail import Attribution
from casino.files.settings_files import Sections, SettingsProposal, differences, what_is_set
from casino.setup.floor import apply_floor, export_floor, read_floor
from core.refusals import gettext_noop

_HOUSE = "[house]"  # no table's slug


def export_floor_file() -> Iterator[str]:
    yield export_floor()


class FloorProposal(SettingsProposal):
    def read(self, text: str) -> None:
        self._floor = read_floor(text)

    def apply(self) -> tuple[Sections, Sections]:
        before = _sections()
        self._changes = apply_floor(self._floor)
        self.notes = self._changes.left_alone
        return before, _sections()

    @transaction.atomic
    def carry_out(self, attribution: Attribution) -> None:
        made = list(differences(*self.apply()))
        attribution.record(
            gettext_noop("Imported a floor file"),
            before={f"{place} {name}": old for place, name, old, _new in made},
            after={f"{place} {name}": new for place, name, _old, new in made},
        )

    def summary(self, *, done: bool) -> str:
        changed = [gettext("the house settings")] * self._changes.house + self._changes.tables
        return what_is_set(changed, done=done)


def _sections() -> Sections:
    floor = tomllib.loads(export_floor())
    return {_HOUSE: floor["house"]} | {
        table.pop("slug"): table for table in floor.get("tables", [])
    }
