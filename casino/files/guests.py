"""A night's guest list as an import, with what its host should know before the night."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from accounts.age import age_on
from accounts.audit_trail import Attribution
from accounts.documents import masked
from accounts.models import DoorPolicy
from casino.files.guest_rows import LAYOUT, GuestReader
from casino.files.proposal import Effect, SheetProposal
from casino.files.sheets.dates import DateOrder
from casino.files.sheets.problems import fault, without_documents
from casino.files.sheets.sheet import Sheet
from core.csv_writing import Cell
from core.money import as_decimal
from core.refusals import Phrase, gettext_noop, printable
from nights.door import checks
from nights.models import Night, Ticket
from nights.planning.guest_list import GuestRow, Invitations, foresee, invite

MOST_NAMED = 20


class GuestsProposal(SheetProposal[GuestRow]):
    layout = LAYOUT
    headings = (_("Name"), _("Chips"), _("Date of birth"), _("Document"))
    night: Night

    def __init__(self, content: bytes, dates: DateOrder | None = None, *, night: Night) -> None:
        self.night = night
        super().__init__(content, dates)

    def compare(self, sheet: Sheet, dates: DateOrder | None) -> dict[GuestRow, Effect]:
        self._list = GuestReader(sheet, dates).read()
        self._foreseen = foresee(self.night, self._list)
        self._warn_of_the_door()
        self._tell_of_the_rest()
        return _effects(self._foreseen)

    def show(self, entry: GuestRow) -> Sequence[Cell]:
        ticket = self._foreseen.tickets[entry]
        chips = number_format(as_decimal(ticket.starting_chips), force_grouping=True)
        return (
            without_documents(ticket.name),
            chips,
            ticket.birth_date or "",
            masked(ticket.document),
        )

    def effects(self) -> object:
        return self.night.pk, self._foreseen.added, self._foreseen.changed

    def carry_out(self, attribution: Attribution) -> None:
        self.counts = Counter(_effects(invite(self.night, self._list, attribution)).values())

    def _warn_of_the_door(self) -> None:
        unused = {row: each for row, each in self._foreseen.tickets.items() if not each.guest_id}
        tickets, least = list(unused.values()), DoorPolicy.current().minimum_age
        now = timezone.now()
        day = timezone.localdate(max(now, self.night.opens_at or self.night.ends_at or now))

        def rows_of(found: list[Ticket]) -> list[GuestRow]:
            codes = {each.code for each in found}
            return [row for row, each in unused.items() if each.code in codes]

        self._note(
            gettext_noop("Their document is excluded, so the door will refuse them: %(who)s."),
            rows_of(checks.with_excluded_documents(tickets)),
        )
        self._note(
            gettext_noop(
                "They have an excluded player's name and birth date, "
                "so they will wait for staff: %(who)s."
            ),
            rows_of(checks.with_excluded_namesakes(tickets)),
        )
        self._note(
            gettext_noop("Under age, so the door will refuse them: %(who)s."),
            rows_of([t for t in tickets if t.birth_date and age_on(day, t.birth_date) < least]),
        )

    def _tell_of_the_rest(self) -> None:
        times = Counter(row.name for row in self._list.rows)
        self._note(
            gettext_noop("The same name is on several rows, and each has a ticket: %(who)s."),
            [row for row in self._foreseen.added if times[row.name] > 1],
        )
        self._note(
            gettext_noop("Left as they are, since their tickets have been used: %(who)s."),
            self._foreseen.too_late,
        )
        self._note(
            gettext_noop("Not on this list, but their tickets still work: %(who)s."),
            [each for each in self._foreseen.unlisted if each.name],
        )

    def _note(self, message: str, guests: Sequence[GuestRow | Ticket]) -> None:
        named = [_named(each) for each in guests[:MOST_NAMED]]
        if more := len(guests) - len(named):
            named.append(Phrase(gettext_noop("and %(count)s more"), {"count": Decimal(more)}))
        if named:
            self.notes.append(fault(message, who=named))


def _effects(outcome: Invitations) -> dict[GuestRow, Effect]:
    return (
        dict.fromkeys(outcome.tickets, Effect.UNCHANGED)
        | dict.fromkeys(outcome.added, Effect.ADDED)
        | dict.fromkeys(outcome.changed, Effect.CHANGED)
    )


def _named(guest: GuestRow | Ticket) -> Phrase | str:
    name = printable(without_documents(guest.name))
    if isinstance(guest, Ticket):
        return name
    return Phrase(gettext_noop("%(name)s (line %(line)s)"), {"name": name, "line": guest.line})
