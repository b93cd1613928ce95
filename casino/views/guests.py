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
from casino.lobby import floor_view
from games.balance import balance_of
from games.catalog import GAMES
from games.views import collected


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    context = floor_view(request.GET.get("room", "")) | {"games": GAMES}
    if request.user.has_perm("cashier.add_brentprice"):
        context["price_warning"] = price_warning(open_day())
    return render(request, "casino/lobby.html", context)


@require_POST
@player_required
def leave(request: HttpRequest, player: Player) -> HttpResponse:
    was_outside, credit = player.presence == Presence.OUTSIDE, balance_of(player.pk).credit
    door.leave(player)  # which collects the credit of one who was not outside yet
    if credit and not was_outside:
        messages.info(request, collected(credit))
    if not balance_of(player.pk).chips:
        return redirect("lobby")
    messages.info(request, _("You have left the casino. Would you like to cash out your chips?"))
    return redirect("cashier")
