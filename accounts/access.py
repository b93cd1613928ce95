"""The player behind a request."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import door
from accounts.models import Player

View = Callable[..., HttpResponse]
ResponseT = TypeVar("ResponseT", bound=HttpResponseBase)


def player_of(request: HttpRequest) -> Player | None:
    """None for a visitor, and for staff who have not registered to play."""
    return getattr(getattr(request, "user", None), "player", None)


def player_required(view: Callable[..., ResponseT]) -> Callable[..., ResponseT | HttpResponse]:
    """Pass the view its player. They need not be inside."""

    @wraps(view)
    def with_player(request: HttpRequest, **kwargs: Any) -> ResponseT | HttpResponse:
        if player := player_of(request):
            return view(request, player, **kwargs)
        if request.user.is_authenticated:
            return redirect("register")
        # Coming back by GET to where a form posts would only be an error.
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")

    return with_player


def house_player_required(view: View) -> View:
    """One who came by ticket has no purse, and is led back to their night's lobby."""

    @player_required
    @wraps(view)
    def with_house_player(request: HttpRequest, player: Player, **kwargs: Any) -> HttpResponse:
        return redirect("lobby") if player.came_by_ticket else view(request, player, **kwargs)

    return with_house_player


def next_page(request: HttpRequest, otherwise: str = "lobby") -> str:
    """Where a visitor was going when they were asked to log in or register."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_local = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_local else otherwise


def presence_middleware(get_response: View) -> View:
    def notice_player(request: HttpRequest) -> HttpResponse:
        if player := player_of(request):
            door.notice(player)
        return get_response(request)

    return notice_player


def player_context(request: HttpRequest) -> dict[str, Player | None]:
    return {"player": player_of(request)}
