"""Finding a guest among a night's tickets, and telling namesakes apart."""

from collections.abc import Iterable

from django.db.models import Case, Count, Q, QuerySet, When

from accounts.backoffice.search import matching
from accounts.names import search_key
from nights.models import Night, Ticket

LONGEST_SEARCH = 200  # as long as the longest name
_NICKNAME = "guest__player__nickname_search"


def tickets_of(night: Night) -> QuerySet[Ticket]:
    return night.tickets.select_related("guest__player").order_by("name_search", "pk")


def guests_called(night: Night, typed: str) -> QuerySet[Ticket]:
    """Each word is in their name or nickname, or it is the ticket's number. The likeliest first."""
    key = search_key(typed)
    exact = Q(guest__player__nickname=typed)  # one may be all symbols, and so have no key
    if key.isascii() and key.isdigit():
        exact |= Q(pk=int(key))
    if not key:
        return tickets_of(night).filter(exact)
    exact |= Q((_NICKNAME, key)) | Q(name_search=key)
    begins = Q((f"{_NICKNAME}__startswith", key)) | Q(name_search__startswith=key)
    likeness = Case(When(exact, then=0), When(begins, then=1), default=2)
    found = tickets_of(night).filter(exact | matching(["name_search", _NICKNAME], key))
    return found.order_by(likeness, "name_search", "pk")


def shared_names(night: Night, tickets: Iterable[Ticket]) -> set[str]:
    """The `name_search` of those that have a namesake at the night."""
    names = {ticket.name_search for ticket in tickets} - {""}
    counted = night.tickets.filter(name_search__in=names).values("name_search").order_by()
    shared = counted.annotate(holders=Count("pk")).filter(holders__gt=1)
    return {each["name_search"] for each in shared}


def count_arrivals(tickets: QuerySet[Ticket]) -> dict[str, int]:
    return tickets.aggregate(arrived=Count("guest"), awaited=Count("pk", filter=Q(guest=None)))
