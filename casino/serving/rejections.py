"""Pages that refuse a request before Django has seen it. They cost no thread and no query."""

from collections.abc import Iterable
from functools import cache
from http import HTTPStatus

from django.http import HttpRequest, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation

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
    page = _drawn(status, _language_in(asked), **context)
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


def _language_in(headers: Iterable[tuple[bytes, bytes]]) -> str:
    values = {name.lower(): value.decode("latin-1") for name, value in headers}
    request = HttpRequest()
    request.COOKIES = parse_cookie(values.get(b"cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = values.get(b"accept-language", "")
    return translation.get_language_from_request(request)
