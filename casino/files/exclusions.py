"""The exclusion list as a file. An import adds and lengthens; it never lifts or shortens."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import door
from accounts.audit_trail import Attribution
from accounts.documents import masked
from accounts.models import DoorPolicy, Exclusion
from casino.files.exclusion_rows import LAYOUT, Listed, Reason, read_listed
from casino.files.exclusion_staging import staged
from casino.files.proposal import Effect, SheetProposal
from casino.files.sheets.dates import DateOrder
from casino.files.sheets.problems import without_documents
from casino.files.sheets.sheet import Sheet
from core.csv_writing import Cell, csv_lines
from core.refusals import gettext_noop


def export_exclusions() -> Iterator[str]:
    return csv_lines(Listed._fields, _on_file())


class ExclusionsProposal(SheetProposal[Listed]):
    layout = LAYOUT
    headings = (_("Document"), _("Name"), _("Reason"), _("Until"))

    def compare(self, sheet: Sheet, dates: DateOrder | None) -> dict[Listed, Effect]:
        listed = self._read(sheet, dates)
        present = {each.document: each for each in _on_file() if each.document in listed}
        ends = [(each.last_day, listed[each.document].last_day) for each in present.values()]
        self.note_count(
            sum(here > in_file for here, in_file in ends),
            gettext_noop("Kept, since they last longer here than in the file: %(count)s."),
        )
        self.note_count(
            sum(here < in_file == date.max for here, in_file in ends),
            gettext_noop("Made permanent, since the file gives them no end: %(count)s."),
        )
        return dict(_outcome(present.get(document), each) for document, each in listed.items())

    def show(self, entry: Listed) -> Sequence[Cell]:
        name, reason = without_documents(entry.name), str(Reason(entry.reason).label)
        return masked(entry.document), name, reason, entry.until or str(_("No end"))

    def carry_out(self, attribution: Attribution) -> None:
        with staged(self.to_write) as merge, transaction.atomic():
            DoorPolicy.locked()
            before = Exclusion.objects.count()
            merge()
            door.make_rounds()
            after = Exclusion.objects.count()
            self.record(attribution, gettext_noop("Imported exclusions"), before, after)

    def _read(self, sheet: Sheet, order: DateOrder | None) -> dict[str, Listed]:
        dates = sheet.dates("until", order, ahead=True)
        lines = sheet.read_each(lambda line: read_listed(line.cells, dates))
        unmarked = gettext_noop("Not excluded, since no reason is marked: %(count)s.")
        self.note_count(lines.count(None), unmarked)
        listed: dict[str, Listed] = {}
        for each in filter(None, lines):
            listed[each.document] = _merged(listed.get(each.document), each)
        return listed


def _on_file() -> Iterator[Listed]:
    rows = (
        Exclusion.objects.exclude(document=None).order_by("document").values_list(*Listed._fields)
    )
    return map(Listed._make, rows.iterator())


def _outcome(present: Listed | None, listed: Listed) -> tuple[Listed, Effect]:
    merged = _merged(present, listed)
    return merged, Effect.of(present, merged)


def _merged(earlier: Listed | None, later: Listed) -> Listed:
    """The longer stands. A bare list of numbers wipes out no name and no reason."""
    if earlier is None:
        return later
    if later.last_day < earlier.last_day:
        return earlier
    reason = earlier.reason if later.reason == Reason.OTHER else later.reason
    return later._replace(name=later.name or earlier.name, reason=reason)
