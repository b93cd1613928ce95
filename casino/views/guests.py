"""A guest's way in and out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import door
from accounts.access import player_required
from accounts.models import Player, Presence
from cashier.commission import price_warning
from cashier.days import open_day
from casino.lobby import floor_drawn
from games.access import night_of
from games.balance import balance_of
from games.catalog import GAMES
from games.collecting import what_came_back
from nights.guest.context import ticket_shown


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    night = ticket.night if (ticket := ticket_shown(request)) else None
    context: dict[str, object] = {
        "floor": floor_drawn(request.GET.get("room", ""), night)(request.LANGUAGE_CODE),
        "games": GAMES,
    }
    if not night and request.user.is_staff and request.user.has_perm("cashier.add_brentprice"):
        context["price_warning"] = price_warning(open_day())
    return render(request, "casino/lobby.html", context)


@require_POST
@player_required
def leave(request: HttpRequest, player: Player) -> HttpResponse:
    was_outside, night_id = player.presence == Presence.OUTSIDE, night_of(player)
    before = balance_of(player.pk, night_id)
    door.leave(player)  # which collects the credit of one who was not outside yet
    if not was_outside and (said := what_came_back(player.pk, before)):
        messages.info(request, said)
    if night_id or not balance_of(player.pk).chips:
        return redirect("lobby")
    messages.info(request, _("You have left the casino. Would you like to cash out your chips?"))
    return redirect("cashier")
