"""The answer to a right code: the page of the visit's step or, if that is sent, the step itself."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import door, throttle
from accounts.access import player_of
from accounts.login import PASSWORD_BACKEND
from accounts.models import Attempts, DoorPolicy, Player, User
from accounts.names import nickname_key
from core.refusals import Refusal
from core.translation import in_words
from nights.door.admission import Arrival, admit
from nights.door.finding import Found, find
from nights.door.forms import ArrivalForm, TicketLoginForm
from nights.door.visit import DoorStep, Visit
from nights.door.watching import Watch
from nights.models import Night

_TYPED_NICKNAME = "nickname_at_the_door"  # in the session, while a ticket waits for staff


def answer(request: HttpRequest, found: Found) -> HttpResponse:
    if not found.ticket:
        context = {"night": found.night}
        return render(request, "nights/door/replaced.html", context, status=HTTPStatus.GONE)
    visit, is_sent = Visit(request, found.ticket), request.method == "POST"
    match visit.step:
        case DoorStep.GO_ON if not is_sent:
            return way_on(found.night)
        case DoorStep.GO_ON | DoorStep.CONTINUE if is_sent:
            return _come_back(visit)
        case DoorStep.OWN_ACCOUNT if is_sent:
            return _take_the_ticket(visit, Arrival(account=player_of(request)))
        case DoorStep.NEW_GUEST:
            return _ask_for_a_nickname(visit)
        case DoorStep.PASSWORD:
            return _ask_for_the_password(visit)
    return _page(visit)


def _ask_for_a_nickname(visit: Visit) -> HttpResponse:
    request, known = visit.request, visit.last_time
    offered = request.session.get(_TYPED_NICKNAME) or (known.nickname if known else "")
    initial = {"nickname": offered} if offered and not User.objects.name_in_use(offered) else {}
    sent = request.POST if request.method == "POST" else None
    form = ArrivalForm(visit.ticket, sent, initial=initial)
    if form.is_valid():
        arrival = Arrival(**form.cleaned_data, earlier=visit.earlier, last_login=visit.last_login)
        return _take_the_ticket(visit, arrival, form=form)
    # The nickname may be taken by the first of two taps.
    return (form.is_bound and _answer_if_overtaken(visit)) or _page(visit, form=form)


def _ask_for_the_password(visit: Visit) -> HttpResponse:
    request = visit.request
    sent = request.POST if "password" in request.POST else None
    form = TicketLoginForm(request, visit.account, sent)
    if form.is_bound and (refusal := throttle.count_or_refuse(request, Attempts.Kind.LOGIN)):
        return refusal
    if not form.is_valid():
        return _page(visit, form=form)
    _log_in(request, form.get_user())
    return answer(request, Found(visit.ticket.night, visit.ticket))


def _take_the_ticket(visit: Visit, arrival: Arrival, **context: Any) -> HttpResponse:
    try:
        refusal = admit(visit.ticket, arrival)
    except Refusal as raised:
        return _answer_if_overtaken(visit) or _page(visit, refusal=in_words(raised), **context)
    if refusal is None:
        assert visit.ticket.player
        _log_in(visit.request, visit.ticket.player.user)
        return way_on(visit.ticket.night)
    if visit.ticket.hold:
        visit.request.session[_TYPED_NICKNAME] = arrival.nickname
        return _page(visit, DoorStep.HELD)
    return _page(visit, "refused", refusal=in_words(refusal))


def _answer_if_overtaken(visit: Visit) -> HttpResponse | None:
    """Since the ticket was read, another tap, another phone or the host may have been quicker."""
    found = find(visit.request, visit.ticket.code)
    if not found or (found.ticket and Visit(visit.request, found.ticket).step == visit.step):
        return None
    return answer(visit.request, found)


def _come_back(visit: Visit) -> HttpResponse:
    request, night = visit.request, visit.ticket.night
    player = visit.ticket.player or player_of(request)
    assert player
    if visit.step == DoorStep.CONTINUE:
        _log_in(request, player.user)
        _say_if_somebody_else(request, player)
    if not (night.is_over and player.came_by_ticket):
        door.enter(player)
    return way_on(night)


def _say_if_somebody_else(request: HttpRequest, player: Player) -> None:
    if nickname_key(request.POST.get("nickname", player.nickname)) != nickname_key(player.nickname):
        said = _("This ticket had been used already, so you continue as %(nickname)s.")
        messages.info(request, said % {"nickname": player.nickname})


def _log_in(request: HttpRequest, user: User) -> None:
    if request.user.is_authenticated and request.user != user:
        logout(request)  # which frees their place
    request.session.pop(_TYPED_NICKNAME, None)
    with transaction.atomic():  # its four writes wait for the write lock only once
        login(request, user, PASSWORD_BACKEND)


def way_on(night: Night) -> HttpResponse:
    return redirect("my-night", night.slug) if night.is_over else redirect("lobby")


def _page(visit: Visit, name: str = "", **context: Any) -> HttpResponse:
    ticket = visit.ticket
    context |= {
        "visit": visit,
        "ticket": ticket,
        "night": ticket.night,
        "policy": DoorPolicy.current,
        "now": timezone.now(),
        "watch": Watch.on(ticket),
    }
    return render(visit.request, f"nights/door/{name or visit.step}.html", context)
