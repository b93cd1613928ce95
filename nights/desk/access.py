"""Who is at the desk, and of which night."""

from functools import wraps
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.cache import never_cache

from accounts.access import View, player_of
from accounts.models import User
from nights.desk.totals import latest_night_of, total_of
from nights.models import Night, Ticket, Volunteer

# By the view's name or namespace: where a volunteer's login has no business.
NOT_FOR_VOLUNTEERS = {"lobby", "register", "password", "admin"}


class Shift(NamedTuple):
    user: User
    night: Night

    def ticket(self, ticket_id: int) -> Ticket:
        return get_object_or_404(self.night.tickets.select_related("guest__player"), pk=ticket_id)


def volunteer_of(request: HttpRequest) -> Volunteer | None:
    """It costs visitors, staff and players no query."""
    if request.user.is_staff or player_of(request):
        return None
    return getattr(request.user, "volunteer", None)


def desk_required(view: View) -> View:
    """Pass the view its shift: a volunteer's own night, or for staff the one that is on."""

    @wraps(view)
    @never_cache
    def with_shift(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        user = request.user
        if not (isinstance(user, User) and user.has_perm("nights.work_desk")):
            # Whoever scans a guest's screen comes here, and learns nothing of them.
            return render(request, "nights/desk/not_for_you.html", status=403)
        volunteer = volunteer_of(request)
        night = volunteer.night if volunteer else Night.running()
        if night and not night.is_over:
            return view(request, Shift(user, night), **kwargs)
        return _closed(request, user, night or latest_night_of(user))

    return with_shift


def _closed(request: HttpRequest, user: User, night: Night | None) -> HttpResponse:
    context = {"night": night, "total": night and total_of(user, night)}
    is_front = request.resolver_match and request.resolver_match.view_name == "desk"
    return render(request, "nights/desk/closed.html", context, status=200 if is_front else 403)


class VolunteersMiddleware(MiddlewareMixin):
    """Leads a volunteer to the desk. Their login must never become a player's."""

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        match = request.resolver_match
        is_astray = match and {match.view_name, match.namespace} & NOT_FOR_VOLUNTEERS
        return redirect("desk") if is_astray and volunteer_of(request) else None
