"""A night file as an import like the others. `night_format` knows its format."""

from collections.abc import Iterator

from django.utils.translation import gettext

from accounts.audit_trail import Attribution
from accounts.backoffice.reports import listed
from accounts.models import DoorPolicy
from casino.files.night_format import NightFile, written_night
from casino.files.settings_files import Sections, SettingsProposal, differences, what_is_set
from casino.files.sheets.problems import fault
from core.refusals import Refusal, gettext_noop
from nights.models import Night

_NIGHT = "[night]"  # no table's slug starts with a bracket


class NightFileProposal(SettingsProposal):
    def read(self, text: str) -> None:
        self._file = NightFile(text)

    def apply(self) -> tuple[Sections, Sections]:
        DoorPolicy.locked()
        present = Night.objects.filter(slug=self._file.plan.settings.slug).first()
        before = _sections(present) if present else {}
        self._saved = self._file.save(Attribution(None, ""))
        after = _sections(self._saved.night)
        self._changed = [
            name if place == _NIGHT else place for place, name, *_ in differences(before, after)
        ]
        self.notes = list(self._notes([place for place in after if not place.startswith("[")]))
        return before, after

    def carry_out(self, attribution: Attribution) -> None:
        self._saved = self._file.save(attribution)
        self.night = self._saved.night

    def summary(self, *, done: bool) -> str:
        night, is_new, _fields, tables = self._saved
        if not is_new:
            return what_is_set(list(dict.fromkeys(self._changed)), done=done)
        message = (
            gettext("Planned %(night)s (%(slug)s), with these tables: %(tables)s.")
            if done
            else gettext("Would plan %(night)s (%(slug)s), with these tables: %(tables)s.")
        )
        return message % {"night": night.name, "slug": night.slug, "tables": listed(tables)}

    def _notes(self, tables: list[str]) -> Iterator[Refusal]:
        in_file = {each["slug"] for each in self._file.plan.tables or []}
        if self._saved.is_new and not in_file:
            yield fault(gettext_noop("The file has no tables, so the night gets the usual ones."))
        elif in_file and (others := [slug for slug in tables if slug not in in_file]):
            message = gettext_noop(
                "These tables are not in the file, and stay: %(tables)s. "
                "To close one, give it open = false."
            )
            yield fault(message, tables=listed(others))


def _sections(night: Night) -> Sections:
    parts = written_night(night)
    top_ups = enumerate(parts.get("top_ups", []), 1)
    sections = {_NIGHT: parts["night"]} | {f"[[top_ups]] {at}": each for at, each in top_ups}
    if "raffle" in parts:
        sections["[raffle]"] = parts["raffle"]
    return sections | {table.pop("slug"): table for table in parts.get("tables", [])}
