"""A guest's way in and out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import door
from accounts.access import player_of, player_required
from accounts.models import DoorEntry, DoorPolicy, Player, Presence
from accounts.obstacles import obstacle_to_entering
from accounts.wording import in_words
from cashier.commission import price_warning
from cashier.days import open_day
from cashier.ledger import wallet_of
from casino.lobby import floor_view
from games.catalog import GAMES


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    context = floor_view() | {"games": GAMES}
    if (player := player_of(request)) and player.presence != Presence.INSIDE:
        obstacle = obstacle_to_entering(player, DoorPolicy.current())
        context |= {
            "obstacle": obstacle and in_words(obstacle),
            "place": door.place_in_line(player),
            "lacks_document": obstacle and obstacle.log_entry.event == DoorEntry.Event.NO_DOCUMENT,
        }
    if request.user.has_perm("cashier.add_brentprice"):
        context["price_warning"] = price_warning(open_day())
    return render(request, "casino/lobby.html", context)


@require_POST
@player_required
def leave(request: HttpRequest, player: Player) -> HttpResponse:
    door.leave(player)
    if wallet_of(player.pk).chips:
        messages.info(
            request, _("You have left the casino. Would you like to cash out your chips?")
        )
        return redirect("cashier")
    return redirect("lobby")
