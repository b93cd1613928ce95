"""Which tickets are printed, and how they fall into sheets."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from nights.models import Night, Ticket
from nights.printing.qr_codes import ticket_qr

TO_A_SHEET = 8  # as tickets.css lays them out
TO_A_BATCH = 30 * TO_A_SHEET  # drawing the codes shares a process with the live tables


class PrintedTicket(NamedTuple):
    ticket: Ticket
    qr: SafeString
    known_as: str  # on their last night, which tells namesakes apart


def tickets_to_print(night: Night, *, unused: bool, ids: Collection[int]) -> QuerySet[Ticket]:
    tickets = night.tickets.select_related("guest__player").order_by("pk")
    if ids:
        return tickets.filter(pk__in=ids)
    if unused:
        return tickets.filter(guest=None)
    return tickets.exclude(name="", guest__isnull=False)  # they came by the poster, or are erased


def sheets_of(tickets: Iterable[Ticket], address: str) -> list[list[PrintedTicket]]:
    tickets = list(tickets)
    came = Ticket.objects.filter(person__in=[each.person for each in tickets]).arrived()
    nicknames = dict(came.values_list("person", "guest__player__nickname"))
    printed = [
        PrintedTicket(each, ticket_qr(address + each.path), nicknames.get(each.person, ""))
        for each in tickets
    ]
    return [printed[at : at + TO_A_SHEET] for at in range(0, len(printed), TO_A_SHEET)]


def page_for(night: Night, tickets: Iterable[Ticket]) -> str:
    """Where just these are printed."""
    ids = ",".join(str(ticket.pk) for ticket in tickets)
    return f"{reverse('night-tickets', args=[night.slug])}?{urlencode({'ids': ids})}"
