"""What any page may say of its own player, and the route by which an open page asks again."""

from datetime import datetime
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import player_of
from accounts.door_notice import door_notice
from accounts.models import Player
from cashier.limits import limits_today
from core import crowd
from core.money import format_amount
from core.secret_addresses import is_secret
from games.at_stake import at_stake_for, awaits_a_result
from games.balance import Credit, balance_of
from games.collecting import held_stacks
from nights.guest.context import about_the_night, address_of, ticket_shown
from nights.models import Ticket

# By the `data-own` of the element that holds each.
PARTS = {
    "credit-line": "casino/own/_credit_line.html",
    "credit": "casino/own/_credit.html",
    "at-stake": "casino/own/_at_stake.html",
    "door": "casino/own/_door.html",
    "limits": "casino/own/_limits.html",
    "invitation": "casino/own/_invitation.html",
    "welcome": "casino/_welcome.html",
    "figures": "cashier/_figures.html",
}
USUAL_WAIT, WAIT_FOR_A_RESULT, WAIT_IN_A_CROWD = 25, 2, 6  # seconds


def own_context(request: HttpRequest) -> dict[str, Any]:
    """Each value costs its queries only if it is used."""
    if not (player := player_of(request)):
        return {}
    # A refused form is drawn at the address that it was sent to, where nobody can be sent back.
    ticket = ticket_shown(request)
    here = (
        address_of(request)
        if request.method == "GET"
        else reverse("lobby" if ticket else "cashier")
    )
    return _about(player, reverse("lobby") if is_secret(request.path_info) else here, ticket)


def _about(player: Player, here: str, ticket: Ticket | None) -> dict[str, Any]:
    """With a ticket, its night's chips, to which no daily limit applies."""
    night_id = ticket.night_id if ticket else None
    balance: Any = SimpleLazyObject(lambda: balance_of(player.pk, night_id))
    door: Any = SimpleLazyObject(lambda: door_notice(player))
    at_stake: Any = SimpleLazyObject(lambda: at_stake_for(player.pk, night_id))
    is_awaiting = cache(lambda: awaits_a_result(player.pk))

    def has_bets_that_stand() -> bool:
        """They may wait for many rounds. The first two answers spare most pages the third."""
        may_have = is_awaiting() or balance.next_reveal
        return bool(may_have) and any(each.table.remembers for each in at_stake)

    def elsewhere(held: list[Credit]) -> list[Credit]:
        """A table's own page shows what the player has there, and keeps it current."""
        return [each for each in held if each.machine.get_absolute_url() != here]

    return {
        "here": here,
        "balance": balance,
        "elsewhere": SimpleLazyObject(lambda: elsewhere(balance.credits)),
        "credits": SimpleLazyObject(lambda: elsewhere(balance.in_machines)),
        "stacks": SimpleLazyObject(lambda: held_stacks(player.pk, elsewhere(balance.stacks))),
        "at_stake": at_stake,
        "has_bets_that_stand": has_bets_that_stand,
        "door": door,
        "again_in": lambda: _seconds_to_wait(
            balance.next_reveal, door.ends_at if door else None, for_a_result=is_awaiting()
        ),
        "limits": SimpleLazyObject(
            lambda: {} if ticket else limits_today(player.pk, held_back=balance.held_back)
        ),
    }


@require_safe
@never_cache
def own(request: HttpRequest) -> HttpResponse:
    """The parts that a page names, drawn afresh. static/casino/js/own.js puts them in place."""
    if not (player := player_of(request)):
        return JsonResponse({"presence": "anonymous"})
    page, wanted = request.GET.get("page", ""), request.GET.getlist("part")
    ticket = ticket_shown(request, page)
    about = _about(player, page, ticket) | about_the_night(request, ticket)
    balance = about["balance"]
    answer = {
        "presence": player.presence,
        "chips": format_amount(balance.chips),
        "purse": format_amount(balance.purse),
        "parts": {
            name: render_to_string(template, about, request)
            for name, template in PARTS.items()
            if name in wanted
        },
        "again_in": about["again_in"](),
    }
    if ticket:
        del answer["purse"]
        answer["night"] = ticket.night.slug
    return JsonResponse(answer)


def _seconds_to_wait(*changes: datetime | None, for_a_result: bool) -> float:
    soon = WAIT_IN_A_CROWD if crowd.is_present() else WAIT_FOR_A_RESULT
    waits = [(moment - timezone.now()).total_seconds() for moment in changes if moment]
    return max(0, min([soon if for_a_result else USUAL_WAIT, *waits]))
