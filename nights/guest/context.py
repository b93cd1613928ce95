"""Whether a page is a night's or the house's, and what any page may then say of the night."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from accounts.access import player_of
from accounts.models import Player
from games.models import Table
from nights.attending import last_ticket_of
from nights.guest.news import news_of, stamped
from nights.guest.stubs import Stub
from nights.models import Ticket

# With the house's tables, these are the house's even for a player who is at a night.
COUNTER = {"cashier", "buy", "cash-out", "statement"}
HOUSE, EITHER = "house", {"limits", "standings"}  # and so are these, with `?house`
PRIZES_TOLD_FOR = timedelta(hours=24)  # to a player who is back in the house


def last_ticket(request: HttpRequest) -> Ticket | None:
    """Looked up once for a request."""
    if not (player := player_of(request)):
        return None
    known: dict[int, Ticket | None] = vars(request).setdefault("_last_tickets", {})
    if player.pk not in known:
        known[player.pk] = last_ticket_of(player)
    return known[player.pk]


def followed_ticket(request: HttpRequest) -> Ticket | None:
    """Of the night whose news the player's pages get."""
    if not ((player := player_of(request)) and (ticket := last_ticket(request))):
        return None
    ended_at = ticket.night.ended_at
    is_news = ended_at is None or timezone.now() - ended_at < PRIZES_TOLD_FOR
    return ticket if is_news or player.came_by_ticket else None


def address_of(request: HttpRequest) -> str:
    return f"{request.path}?{HOUSE}" if HOUSE in request.GET else request.path


def ticket_shown(request: HttpRequest, address: str | None = None) -> Ticket | None:
    """Of the night whose chips this page shows, or the one at that address. None for the house."""
    player = player_of(request)
    if player and player.is_at_a_night:
        is_the_houses = _is_the_houses(player, address_of(request) if address is None else address)
        return None if is_the_houses else last_ticket(request)
    return None


def _is_the_houses(player: Player, address: str) -> bool:
    if player.came_by_ticket:
        return False
    path, _, query = address.partition("?")
    try:
        page = resolve(path)
    except Resolver404:
        return False
    if page.url_name == "table":
        return any(not each.night_id for each in Table.with_slugs([page.kwargs["slug"]]).values())
    return page.url_name in COUNTER or (page.url_name in EITHER and query == HOUSE)


def guest_context(request: HttpRequest) -> dict[str, Any]:
    """For a player who never had a ticket it is empty, and costs no query."""
    return about_the_night(request, ticket_shown(request))


def about_the_night(request: HttpRequest, shown: Ticket | None) -> dict[str, Any]:
    if not (last := last_ticket(request)):
        return {}
    context: dict[str, Any] = {"last_night": last.night, "at_night": shown and shown.night}
    if not (ticket := followed_ticket(request)):
        return context
    news: Any = SimpleLazyObject(lambda: news_of(ticket.night).knowing(ticket))
    stub: Any = SimpleLazyObject(lambda: Stub.of(ticket))
    return context | {
        "followed_ticket": ticket,
        "bulletin": SimpleLazyObject(lambda: news.bulletin if shown else news.house),
        # Templates call these.
        "guest_bulletin": lambda: stamped(news.message_for(stub)),
        "guest_news": lambda: news.about(stub.player_id),
        "own_placing": lambda: news.placing_of(stub.player_id),
    }
