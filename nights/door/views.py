"""Where a code arrives, typed or scanned."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from accounts import throttle
from accounts.access import player_of
from accounts.models import Attempts
from nights.codes import ALPHABET, LENGTH, in_groups, read_code
from nights.door import guessing, poster, steps
from nights.door.finding import find
from nights.door.forms import CodeForm

page_with_a_form = require_http_methods(["GET", "HEAD", "POST"])


@page_with_a_form
@never_cache
@sensitive_post_parameters()
def type_a_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST if request.method == "POST" else None)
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
    response = steps.answer(request, found)
    guessing.remember_right_code(response, code)
    if found.mark:
        poster.leave_mark(response, found.mark)
    return response


def sent_again(request: HttpRequest, code: str) -> HttpResponse | None:
    """For a form that fails the check on forgery because its first sending has logged them in."""
    player, code = player_of(request), read_code(code)
    if not player or guessing.refuse_to_look(request, code):
        return None
    if not (found := find(request, code)):
        guessing.count_wrong_code(request)
        return None
    is_theirs = found.ticket and found.ticket.player == player
    return steps.way_on(found.night) if is_theirs else None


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
