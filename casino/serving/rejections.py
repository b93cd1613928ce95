"""Pages that refuse a request before Django has seen it. They cost no thread and no query."""

from collections.abc import Iterable
from functools import cache
from http import HTTPStatus

from django.template.loader import render_to_string
from django.utils import translation

from casino.languages import language_in

Headers = list[tuple[bytes, bytes]]

RETRY_SECONDS = 5
TEMPLATES = {
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "casino/too_large.html",
    HTTPStatus.SERVICE_UNAVAILABLE: "casino/busy.html",
}


def rejection(
    status: HTTPStatus, asked: Iterable[tuple[bytes, bytes]], **context: int
) -> tuple[Headers, bytes]:
    """The status's page, in the language that the request's headers ask for."""
    page = _drawn(status, language_in(asked), **context)
    headers = [
        (b"Content-Type", b"text/html; charset=utf-8"),
        (b"Content-Length", b"%d" % len(page)),
        (b"Cache-Control", b"no-store"),
    ]
    if status == HTTPStatus.SERVICE_UNAVAILABLE:
        headers.append((b"Retry-After", b"%d" % RETRY_SECONDS))
    return headers, page


@cache
def _drawn(status: HTTPStatus, language: str, **context: int) -> bytes:
    with translation.override(language):
        return render_to_string(TEMPLATES[status], context).encode()
