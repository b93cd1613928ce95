"""What a page answers when it has failed."""

import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import csrf, defaults

from accounts.access import next_page
from accounts.models import User
from casino.config.sqlite.watch import watch
from casino.once import answer_given_before
from core.sql import DATABASE_DOWN
from nights.door.views import sent_again
from nights.guest import stubs

RETRY_SECONDS = 5
# By the view's name: the field that says who is coming in, and where they go then.
WAYS_IN = {
    "login": ("username", "lobby"),
    "admin:login": ("username", "admin:index"),
    "register": ("nickname", "lobby"),
}


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Logging in changes the CSRF token, so the form that did it fails if it is sent again.

    Whoever it has logged in is sent on their way, and nothing else is done.
    """
    if request.user.is_authenticated and (answer := _sent_on(request)):
        return answer
    return csrf.csrf_failure(request, reason)


def server_error(request: HttpRequest) -> HttpResponse:
    """A 503 if the database is away, locked or full.

    A middleware would see only the errors of views, and the session is read before any view.
    """
    if not isinstance(sys.exception(), DATABASE_DOWN):
        return defaults.server_error(request)
    return _database_is_away(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when a session cannot be saved, whatever the cause."""
    cause: BaseException | None = exception
    while cause and not isinstance(cause, DATABASE_DOWN):
        cause = cause.__context__
    return _database_is_away(request) if cause else defaults.bad_request(request, exception)


def _database_is_away(request: HttpRequest) -> HttpResponse:
    # Only a file can be seen to be there still. A server that does not answer may have lost it all.
    context = {"was_form": request.method == "POST", "is_in_place": watch.is_on and not watch.loss}
    context["is_guest"] = stubs.COOKIE in request.COOKIES
    # Drawn without the request, whose context processors would ask the database again.
    page = render_to_string("503.html", context)
    response = HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
    add_never_cache_headers(response)
    return response


def _sent_on(request: HttpRequest) -> HttpResponse | None:
    view_name = request.resolver_match.view_name if request.resolver_match else ""
    if request.resolver_match and view_name == "join":
        return sent_again(request, **request.resolver_match.kwargs)
    if view_name not in WAYS_IN:
        return answer_given_before(request)
    field, otherwise = WAYS_IN[view_name]
    # A party guest who adds their document is not asked for a name.
    name = request.POST.get(field, request.user.get_username())
    is_them = request.user in User.objects.called(name)
    return redirect(next_page(request, otherwise)) if is_them else None
