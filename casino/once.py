"""A form that is sent twice is done once, and gets the same answer both times.

`{% once %}` puts a fresh key in a form. The view then runs in one transaction with the writing of
its receipt, so a repeat finds either both or neither. It suits a view that is quick, since SQLite's
write lock is held meanwhile, and that answers with a redirect and messages. Registering and logging
in do without: a crowd does them at once, and each hashes a password.

The views in `settings.VIEWS_THAT_LOG_IN` answer with a new session, which is lost with the answer.
Their repeat is logged in afresh, since only the first sender knows both the key and the password.
"""

import json
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.messages.storage.base import BaseStorage
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe

from accounts.login import PASSWORD_BACKEND
from accounts.models import User
from casino.models import Receipt

FIELD = "once"
KEPT_FOR = timedelta(days=1)
_LATEST = "receipt"
_DELIVERED = f"{settings.SESSION_COOKIE_NAME}-receipt"


class OnceMiddleware(MiddlewareMixin):
    """Last in the list, since it calls the view itself."""

    def process_view(
        self,
        request: HttpRequest,
        view: Callable[..., HttpResponse],
        args: Sequence[Any],
        kwargs: dict[str, Any],
    ) -> HttpResponse | None:
        has_key = request.POST.get(FIELD) and not request.FILES
        if not (has_key and (request.user.is_authenticated or _logs_in(request))):
            return None
        return _answer_once(request, partial(view, request, *args, **kwargs))


def answer_given_before(request: HttpRequest) -> HttpResponse | None:
    """If this very form has logged in whoever is logged in now."""
    receipt = Receipt.objects.filter(digest=_digest_of(request), user__isnull=False).first()
    if receipt and receipt.user == request.user and receipt.still_holds():
        return _answer_again(request, receipt)
    return None


def undelivered(request: HttpRequest) -> str:
    """The digest of the session's latest receipt, unless the browser has had its answer."""
    latest: str = request.session.get(_LATEST, "")
    return "" if latest == request.COOKIES.get(_DELIVERED) else latest


def mark_delivered(response: HttpResponseBase, digest: str) -> None:
    lasts, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(_DELIVERED, digest, lasts, secure=secure, httponly=True, samesite="Lax")


def forget_old_receipts() -> None:
    Receipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()


def clear_receipt_messages() -> None:
    """Messages may name a player. Without them, a repeat still does nothing."""
    Receipt.objects.exclude(said=[]).update(said=[])


@transaction.atomic
def _answer_once(request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
    # A repeat that overlaps the first waits here, for the unique key or SQLite's write lock.
    receipt, is_first = Receipt.objects.get_or_create(digest=_digest_of(request))
    if not is_first and receipt.still_holds():
        return _answer_again(request, receipt)
    waiting, response = len(_unread(request)), view()
    # A page is a refusal or a question, and a visitor's redirect asks them to log in first.
    if not (isinstance(response, HttpResponseRedirect) and isinstance(request.user, User)):
        receipt.delete()
        return response
    receipt.location, receipt.said = response.url, _unread(request)[waiting:]
    if _logs_in(request):
        receipt.user, receipt.password_mark = request.user, request.user.get_session_auth_hash()
    receipt.save()
    return _delivering(request, receipt, response)


def _answer_again(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    # Also if they seem logged in: a repeat that overlapped the first has the session that it ended.
    if receipt.user:
        request.session.flush()
        login(request, receipt.user, PASSWORD_BACKEND)
    waiting = _unread(request)
    for level, html in receipt.said:
        if [level, html] not in waiting:  # the first answer's cookie may have got through
            messages.add_message(request, level, mark_safe(html))
    return _delivering(request, receipt, HttpResponseRedirect(receipt.location))


def _delivering(request: HttpRequest, receipt: Receipt, answer: HttpResponse) -> HttpResponse:
    """See `casino.views.lost_answers`."""
    if receipt.said:
        request.session[_LATEST] = receipt.digest
        mark_delivered(answer, receipt.digest)
    return answer


def _logs_in(request: HttpRequest) -> bool:
    match = request.resolver_match
    return match is not None and match.view_name in settings.VIEWS_THAT_LOG_IN


def _digest_of(request: HttpRequest) -> str:
    """Of all that was sent, so that a form that was corrected is a new one."""
    sent = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    sender = None if _logs_in(request) else request.user.pk
    whole = json.dumps([sender, request.get_full_path(), sent])
    return salted_hmac(__name__, whole, algorithm="sha256").hexdigest()


def _unread(request: HttpRequest) -> list[list[object]]:
    """Each waiting message's level and HTML. They stay unread."""
    storage = cast(BaseStorage, messages.get_messages(request))
    unread = list(storage)
    storage.used = False
    for each in unread:
        each.message = str(each.message)  # the storage does so only for those not yet looked at
    return [[each.level, conditional_escape(each.message)] for each in unread]
