"""The code by which the desk finds a guest."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import player_required
from accounts.models import Player
from nights.attending import ticket_of
from nights.network.addresses import phone_link


@require_safe
@never_cache
@player_required
def code(request: HttpRequest, player: Player) -> HttpResponse:
    """It names the guest and opens nothing: the page that it leads to is for the desk alone."""
    if not (ticket := ticket_of(player)) or ticket.night.is_over:
        return redirect("lobby")
    link = phone_link(request, reverse("desk-guest", args=[ticket.pk]))
    return render(request, "nights/guest/code.html", {"link": link})
