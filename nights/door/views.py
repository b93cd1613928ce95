"""The pages from a code to the lobby."""

from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from accounts import door, throttle
from accounts.access import player_of
from accounts.login import PASSWORD_BACKEND
from accounts.models import Attempts, DoorPolicy, Player, User
from accounts.names import nickname_key
from core.refusals import Refusal
from core.translation import in_words
from nights.codes import ALPHABET, LENGTH, in_groups, read_code
from nights.door import guessing, poster, watching
from nights.door.admission import Arrival, admit
from nights.door.finding import Found, find
from nights.door.forms import ArrivalForm, CodeForm, TicketLoginForm
from nights.door.visit import Step, Visit
from nights.models import Night

_TYPED_NICKNAME = "nickname_at_the_door"  # in the session, while a ticket waits for staff

page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


@page_with_a_form
@never_cache
@sensitive_post_parameters()
def type_a_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(_sent(request))
    if not form.is_valid():
        return render(request, "nights/door/code.html", {"form": form})
    code = form.cleaned_data["code"]
    if refusal := guessing.refuse_to_look(request, code):
        return refusal
    if find(request, code):
        return redirect("join", code)
    return _wrong_code(request, form, HTTPStatus.OK)


@page_with_a_form
@sensitive_post_parameters()
def join(request: HttpRequest, code: str) -> HttpResponse:
    code = read_code(code)
    if refusal := guessing.refuse_to_look(request, code):
        return refusal
    if not (found := find(request, code)):
        return _wrong_code(request, CodeForm({"code": in_groups(code[: 2 * LENGTH])}))
    is_counted = found.mark and request.method == "POST"
    if is_counted and (refusal := throttle.count_or_refuse(request, Attempts.Kind.REGISTRATION)):
        return refusal
    response = _answer(request, found)
    guessing.remember_right_code(response, code)
    if found.mark:
        poster.leave_mark(response, found.mark)
    return response


@require_safe
@never_cache
def watch(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"state": watching.state_now(request.GET.get("for", ""))})


def sent_again(request: HttpRequest, code: str) -> HttpResponse | None:
    """For a form that fails the check on forgery because its first sending has logged them in."""
    player, code = player_of(request), read_code(code)
    if not player or guessing.refuse_to_look(request, code):
        return None
    if not (found := find(request, code)):
        guessing.count_wrong_code(request)
        return None
    is_theirs = found.ticket and found.ticket.player == player
    return _way_on(found.night) if is_theirs else None


def _answer(request: HttpRequest, found: Found) -> HttpResponse:
    if not found.ticket:
        context = {"night": found.night}
        return render(request, "nights/door/replaced.html", context, status=HTTPStatus.GONE)
    visit, is_sent = Visit(request, found.ticket), request.method == "POST"
    match visit.step:
        case Step.GO_ON if not is_sent:
            return _way_on(found.night)
        case Step.GO_ON | Step.CONTINUE if is_sent:
            return _come_back(visit)
        case Step.OWN_ACCOUNT if is_sent:
            return _take_the_ticket(visit, Arrival(account=player_of(request)))
        case Step.NEW_GUEST:
            return _ask_for_a_nickname(visit)
        case Step.PASSWORD:
            return _ask_for_the_password(visit)
    return _page(visit)


def _ask_for_a_nickname(visit: Visit) -> HttpResponse:
    request, known = visit.request, visit.last_time
    offered = request.session.get(_TYPED_NICKNAME) or (known.nickname if known else "")
    initial = {"nickname": offered} if offered and not User.objects.name_in_use(offered) else {}
    form = ArrivalForm(visit.ticket, _sent(request), initial=initial)
    if form.is_valid():
        arrival = Arrival(**form.cleaned_data, earlier=visit.earlier)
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
    return _answer(request, Found(visit.ticket.night, visit.ticket))


def _take_the_ticket(visit: Visit, arrival: Arrival, **context: Any) -> HttpResponse:
    try:
        refusal = admit(visit.ticket, arrival)
    except Refusal as raised:
        return _answer_if_overtaken(visit) or _page(visit, refusal=in_words(raised), **context)
    if refusal is None:
        assert visit.ticket.player
        _log_in(visit.request, visit.ticket.player.user)
        return _way_on(visit.ticket.night)
    if visit.ticket.hold:
        visit.request.session[_TYPED_NICKNAME] = arrival.nickname
        return _page(visit, Step.HELD)
    return _page(visit, "refused", refusal=in_words(refusal))


def _answer_if_overtaken(visit: Visit) -> HttpResponse | None:
    """Since the ticket was read, another tap, another phone or the host may have been quicker."""
    found = find(visit.request, visit.ticket.code)
    if not found or (found.ticket and Visit(visit.request, found.ticket).step == visit.step):
        return None
    return _answer(visit.request, found)


def _come_back(visit: Visit) -> HttpResponse:
    request, night = visit.request, visit.ticket.night
    player = visit.ticket.player or player_of(request)
    assert player
    if visit.step == Step.CONTINUE:
        _log_in(request, player.user)
        _say_if_somebody_else(request, player)
    if not (night.is_over and player.came_by_ticket):
        door.enter(player)
    return _way_on(night)


def _say_if_somebody_else(request: HttpRequest, player: Player) -> None:
    if nickname_key(request.POST.get("nickname", player.nickname)) != nickname_key(player.nickname):
        said = _("This ticket had been used already, so you continue as %(nickname)s.")
        messages.info(request, said % {"nickname": player.nickname})


def _log_in(request: HttpRequest, user: User) -> None:
    if request.user.is_authenticated and request.user != user:
        logout(request)  # which frees their place
    request.session.pop(_TYPED_NICKNAME, None)
    login(request, user, PASSWORD_BACKEND)


def _way_on(night: Night) -> HttpResponse:
    return redirect("my-night", night.slug) if night.is_over else redirect("lobby")


def _page(visit: Visit, name: str = "", **context: Any) -> HttpResponse:
    ticket = visit.ticket
    context |= {
        "visit": visit,
        "ticket": ticket,
        "night": ticket.night,
        "policy": DoorPolicy.current,
        "now": timezone.now(),
        "watch": {"token": watching.token_for(ticket), "state": watching.state_of(ticket)},
    }
    return render(visit.request, f"nights/door/{name or visit.step}.html", context)


def _wrong_code(
    request: HttpRequest, form: CodeForm, status: HTTPStatus = HTTPStatus.NOT_FOUND
) -> HttpResponse:
    seconds = guessing.count_wrong_code(request)
    if form.is_valid():
        form.add_error("code", _what_is_wrong_with(form.cleaned_data["code"]))
    context = {"form": form, "are_too_many": bool(seconds)}
    response = render(request, "nights/door/code.html", context, status=status)
    if seconds:
        response.status_code, response["Retry-After"] = HTTPStatus.TOO_MANY_REQUESTS, seconds
    return response


def _what_is_wrong_with(code: str) -> str:
    if len(code) != LENGTH:
        said = _("A code has %(length)s letters and digits, and this has %(count)s.")
        return said % {"length": LENGTH, "count": len(code)}
    if stray := next((char for char in code if char not in ALPHABET), None):
        return _("No code has “%(character)s” in it. Look at it again.") % {"character": stray}
    return _("No ticket has that code. Look at it again, or ask at the desk.")


def _sent(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None
