"""Which language a socket or a command speaks. For a page, `LocaleMiddleware` decides."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation

LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order


def in_the_browsers_language(inner: Callable[..., Any]) -> Callable[..., Any]:
    """A socket's handshake has the same cookie and Accept-Language as its page's request."""

    async def speaking(scope: Any, receive: Any, send: Any) -> None:
        await inner({**scope, "language": language_in(scope["headers"])}, receive, send)

    return speaking


def language_in(headers: Iterable[tuple[bytes, bytes]]) -> str:
    """For a request that Django has not seen."""
    # Only these two: Django would parse Content-Type too, and raise on a bad one.
    asked = [each for each in headers if each[0].lower() in {b"cookie", b"accept-language"}]
    request = ASGIRequest({"method": "GET", "path": "/", "headers": asked}, BytesIO())
    return translation.get_language_from_request(request)


def terminal_language() -> str:
    """The first that the casino speaks, of a value such as `ca_ES.UTF-8` or `eu:es`."""
    asked = next(filter(None, map(os.environ.get, LOCALE_VARIABLES)), "")
    for locale in asked.split(":"):
        with suppress(LookupError):
            code = translation.to_language(locale.partition(".")[0].partition("@")[0])
            return translation.get_supported_language_variant(code)
    return settings.LANGUAGE_CODE


@contextmanager
def for_programs() -> Iterator[None]:
    """What a program reads is the same in every language."""
    with translation.override(settings.LANGUAGE_CODE):
        yield
