"""From a code to its ticket."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpRequest

from core.sql import Prepared
from nights.codes import LENGTH
from nights.door import poster
from nights.models import Night, ReplacedCode, Ticket


@dataclass(frozen=True)
class Found:
    night: Night
    ticket: Ticket | None  # None if it has been replaced; not saved if the poster is yet to give it
    mark: str = ""  # the browser's, if the code is the poster's


def find(request: HttpRequest, code: str) -> Found | None:
    if len(code) != LENGTH:
        return None
    if found := _by_own_code(code):
        return found
    if not (night := Night.objects.filter(door_code=code).first()):
        return None
    mark = poster.mark_of(request)
    own_code = poster.code_for(night.pk, mark)
    if found := _by_own_code(own_code):  # also if the host has closed the open door since
        return Found(found.night, found.ticket, mark)
    if night.door != Night.Door.OPEN:
        return None
    return Found(night, Ticket(night=night, code=own_code, source=Ticket.Source.POSTER), mark)


def _by_own_code(code: str) -> Found | None:
    if ticket := _with_code.first(code=code):
        return Found(ticket.night, ticket)
    old = ReplacedCode.objects.filter(code=code).select_related("ticket__night").first()
    return Found(old.ticket.night, None) if old else None


@Prepared
def _with_code(code: str) -> QuerySet[Ticket]:
    # The login comes in the same reading as the code, so whatever ends one has ended the other.
    return Ticket.objects.select_related("night", "guest__player__user").filter(code=code)
