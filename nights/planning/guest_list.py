"""A guest list's rows as tickets. An edited list adds only its new guests, and removes nobody."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db import transaction

from accounts.audit_trail import Attribution
from accounts.names import search_key
from core.refusals import gettext_noop
from nights import course
from nights.door.tickets import check_room
from nights.models import Night, Ticket

MOST_ROWS = 5000

_LISTED_FIELDS = ("name", "name_search", "chips", "birth_date", "document")


class GuestRow(NamedTuple):
    line: int
    name: str
    chips: int | None = None  # None for the night's starting chips
    birth_date: date | None = None
    document: str = ""


@dataclass(frozen=True)
class GuestList:
    rows: Sequence[GuestRow]
    has_chips: bool = True  # without that column, it leaves every ticket's chips as they are


@dataclass
class Invitations:
    """What a list does to a night's tickets. They are as it would leave them, and not saved."""

    tickets: dict[GuestRow, Ticket] = field(default_factory=dict)  # one for each row
    added: list[GuestRow] = field(default_factory=list)
    changed: list[GuestRow] = field(default_factory=list)
    too_late: list[GuestRow] = field(default_factory=list)  # would change a used ticket
    unlisted: list[Ticket] = field(default_factory=list)  # from an earlier list


def foresee(night: Night, guests: GuestList) -> Invitations:
    course.check_before_last_orders(night)
    present = list(night.tickets.all())
    matched, left_over = _match(guests.rows, present)
    outcome = Invitations(
        unlisted=[each for each in left_over if each.source == Ticket.Source.LIST]
    )
    for row in guests.rows:
        ticket = outcome.tickets[row] = matched.get(row) or _new_ticket(night, row)
        if row not in matched:
            outcome.added.append(row)
        elif news := _news(row, ticket, has_chips=guests.has_chips):
            if ticket.guest_id:
                outcome.too_late.append(row)
            else:
                vars(ticket).update(news)
                outcome.changed.append(row)
    check_room(night, len(outcome.added))
    return outcome


@transaction.atomic
def invite(night: Night, guests: GuestList, attribution: Attribution) -> Invitations:
    """The rows are matched under the lock, so two imports at once add each guest once."""
    night.lock()
    outcome = foresee(night, guests)
    if not (outcome.added or outcome.changed):
        return outcome
    before = night.tickets.count()
    tickets = [outcome.tickets[row] for row in (*outcome.added, *outcome.changed)]
    for ticket in tickets:
        ticket.make_keys()
    # One statement for both, since `bulk_update` would keep play waiting far longer.
    Ticket.objects.bulk_create(
        tickets, update_conflicts=True, unique_fields=["pk"], update_fields=_LISTED_FIELDS
    )
    after = {"count": before + len(outcome.added), "changed": len(outcome.changed)}
    attribution.record(gettext_noop("Imported a guest list"), night, {"count": before}, after)
    return outcome


def _match(
    rows: Sequence[GuestRow], tickets: list[Ticket]
) -> tuple[dict[GuestRow, Ticket], list[Ticket]]:
    """The second row with a name gets the second ticket with it. Exact spellings pair off first."""
    matched: dict[GuestRow, Ticket] = {}
    keys: tuple[Callable[[str], str], ...] = (str, search_key)
    for key in keys:
        waiting = defaultdict[str, deque[Ticket]](deque)
        for ticket in tickets:
            waiting[key(ticket.name)].append(ticket)
        for row in rows:
            if tickets and row not in matched and (namesakes := waiting.get(key(row.name))):
                matched[row] = namesakes.popleft()
        taken = set(matched.values())
        tickets = [each for each in tickets if each not in taken]
    return matched, tickets


def _new_ticket(night: Night, row: GuestRow) -> Ticket:
    _line, name, chips, birth_date, document = row
    return Ticket(night=night, name=name, chips=chips, birth_date=birth_date, document=document)


def _news(row: GuestRow, ticket: Ticket, *, has_chips: bool) -> dict[str, object]:
    """An empty cell wipes out nothing that the door checks, and a date that staff saw stands."""
    listed: dict[str, object] = {"name": row.name}
    if row.document:
        listed["document"] = row.document
    if row.birth_date and not ticket.is_date_seen:
        listed["birth_date"] = row.birth_date
    chips = ticket.night.starting_chips if row.chips is None else row.chips
    if has_chips and chips != ticket.starting_chips:
        listed["chips"] = row.chips
    return {name: value for name, value in listed.items() if value != getattr(ticket, name)}
