"""Keeps a secret address out of referrers, caches, `next` parameters and Daphne's access log.

The casino's own log is kept clean by `casino.serving.logs.WithoutSecrets`.
"""

from collections.abc import Callable
from typing import Any

from daphne.access import AccessLogGenerator
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.csrf import csrf_protect
from django.views.i18n import set_language

from core.secret_addresses import is_secret, without_secrets

View = Callable[[HttpRequest], HttpResponse]


def guard_secret_pages(get_response: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        if not is_secret(request.path_info):
            return get_response(request)
        # django-axes stores this with each wrong password. Django has taken its own copy.
        request.META["PATH_INFO"] = without_secrets(request.path_info)
        response = get_response(request)
        # With `no-referrer`, a form would send `Origin: null`, and fail the check on forgery.
        response["Referrer-Policy"] = "strict-origin"
        response["X-Robots-Tag"] = "noindex"
        add_never_cache_headers(response)
        return response

    return guarded


def change_language_in_place(get_response: View) -> View:
    """On a secret page the choice is sent to the page itself, which so needs no naming."""

    def changing(request: HttpRequest) -> HttpResponse:
        if not (is_secret(request.path_info) and "language" in request.POST):
            return get_response(request)
        response: HttpResponse = csrf_protect(set_language)(request)
        if response.has_header("Location"):
            response["Location"] = request.get_full_path()
        return response

    return changing


def clean_the_access_log() -> None:
    """Daphne's own command keeps one, and writes it past `logging`."""
    note = AccessLogGenerator.__call__

    def note_cleanly(log: Any, protocol: str, action: str, details: dict[str, Any]) -> None:
        path = details["path"].partition("?")[0]  # staff search for names and documents
        note(log, protocol, action, details | {"path": without_secrets(path)})

    AccessLogGenerator.__call__ = note_cleanly
