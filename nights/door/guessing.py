"""Bounds the guessing of codes from one address, without shutting out a hall that shares it.

After `SLIPS` wrong codes, each further one is answered with a 429, but right ones still work. Only
at the limit on any kind of attempt, which no room reaches by mistyping, are codes no longer looked
up. Even then a browser keeps the ticket that it has opened before.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts import throttle
from accounts.models import Attempts

SLIPS = 20
KNOWN_FOR = timedelta(days=1)
_COOKIE = f"{settings.SESSION_COOKIE_NAME}-ticket"
_KIND = Attempts.Kind.WRONG_CODE


def refuse_to_look(request: HttpRequest, code: str) -> HttpResponse | None:
    if constant_time_compare(request.COOKIES.get(_COOKIE, ""), _proof_of(code)):
        return None
    return throttle.refuse_if_spent(request, _KIND)


def count_wrong_code(request: HttpRequest) -> int | None:
    """If there have been too many, give the seconds until the count begins again."""
    attempts = throttle.count_failure(request, _KIND)
    return throttle.seconds_left(attempts) if attempts.count > SLIPS else None


def remember_right_code(response: HttpResponse, code: str) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        _COOKIE, _proof_of(code), KNOWN_FOR, secure=secure, httponly=True, samesite="Lax"
    )


def _proof_of(code: str) -> str:
    return salted_hmac(__name__, code, algorithm="sha256").hexdigest()
