"""The projector, the poster, the standings and the bulletin."""

from django.contrib.admin.views.decorators import staff_member_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import player_of
from accounts.models import DoorPolicy
from games.views import described
from nights.bulletin import Bulletin, Stage
from nights.guest.context import ticket_shown
from nights.guest.news import message_from, news_of, stamped
from nights.guest.stubs import Stub
from nights.house.board import house_board
from nights.house.projecting import edition_of, template_for
from nights.models import Night, Projector
from nights.network.addresses import join_link


@require_safe
@never_cache
def projector(request: HttpRequest, token: str) -> HttpResponse:
    if not (link := Projector.objects.select_related("table").filter(token=token).first()):
        return dark(request, status=404)
    context = {"token": token, "edition": edition_of(link), "join": join_link(request)}
    return render(request, template_for(link.table.game), described(link.table) | context)


@require_safe
def dark(request: HttpRequest, status: int = 200) -> HttpResponse:
    return render(request, "nights/dark.html", status=status)


@require_safe
@never_cache
@staff_member_required
def poster(request: HttpRequest) -> HttpResponse:
    context = {"join": join_link(request), "minimum_age": DoorPolicy.current().minimum_age}
    return render(request, "nights/poster.html", context)


@require_safe
@never_cache
def standings(request: HttpRequest) -> HttpResponse:
    if ticket := ticket_shown(request):
        return redirect(ticket.night)
    player = player_of(request)
    board = house_board(Stage.current()).seen_by(player.pk if player else None)
    return render(request, "nights/standings.html", {"board": board})


@require_safe
@never_cache
def bulletin(request: HttpRequest) -> HttpResponse:
    """For a page whose socket is not let in."""
    stub = Stub.among(request.COOKIES)
    night = Night.with_id(stub.night_id) if stub else None
    news = news_of(night) if night else Bulletin.current()
    return JsonResponse(stamped(message_from(news, stub)))
