"""What a page answers when it has failed."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from accounts.plain_sql import AWAY

RETRY_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    """A 503 if the database is away, locked or full.

    A middleware would see only the errors of views, and the session is read before any view.
    """
    if not isinstance(sys.exception(), AWAY):
        return defaults.server_error(request)
    # Drawn without the request, whose context processors would ask the database again.
    page = render_to_string("503.html", {"was_form": request.method == "POST"})
    response = HttpResponse(page, status=503, headers={"Retry-After": RETRY_SECONDS})
    add_never_cache_headers(response)
    return response
