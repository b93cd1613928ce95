"""The open door, which gives one ticket to each browser.

The ticket's code is worked out from the night and a mark in the browser, which is there before the
form is sent. So a double tap, a lost answer and a later visit all lead to the same ticket.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.crypto import salted_hmac

from nights.codes import code_from
from nights.models import Night, Ticket

KEPT_FOR = timedelta(days=365)
NIGHTS_REMEMBERED = 100
_COOKIE = f"{settings.SESSION_COOKIE_NAME}-browser"


def mark_of(request: HttpRequest) -> str:
    """A new one comes from the CSRF secret, which every browser that can send a form has."""
    if mark := request.get_signed_cookie(_COOKIE, None):
        return mark
    get_token(request)
    return salted_hmac(_COOKIE, request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()


def leave_mark(response: HttpResponse, mark: str) -> None:
    """It outlasts logging in and out, which both change the CSRF secret or the session."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_signed_cookie(
        _COOKIE, mark, max_age=KEPT_FOR, secure=secure, httponly=True, samesite="Lax"
    )


def code_for(night_id: int, mark: str) -> str:
    return code_from(salted_hmac(__name__, f"{night_id}:{mark}", algorithm="sha256").digest())


def past_ticket_of(request: HttpRequest) -> Ticket | None:
    """The latest with which this browser came through an open door."""
    if not (mark := request.get_signed_cookie(_COOKIE, None)):
        return None
    past = Night.objects.filter(stage=Night.Stage.OVER).values_list("pk", flat=True)
    codes = [code_for(night_id, mark) for night_id in past[:NIGHTS_REMEMBERED]]
    theirs = Ticket.objects.filter(code__in=codes, guest__player__user__is_active=True)
    return theirs.select_related("guest__player__user").order_by("guest").last()
