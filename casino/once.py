"""A form that is sent twice is done once, and gets the same answer both times.

`{% once %}` puts a fresh key in a form. The view then runs in one transaction with the writing of
its receipt, so a repeat finds either both or neither. It suits a view that is quick, since SQLite's
write lock is held meanwhile, and that answers with a redirect and messages. Forms that log someone
in set cookies too, and are recognised by their password: see `accounts.repeats`.
"""

import json
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from typing import Any, cast

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe

from casino.models import Receipt

FIELD = "once"
KEPT_FOR = timedelta(days=1)


class OnceMiddleware(MiddlewareMixin):
    """Last in the list, since it calls the view itself."""

    def process_view(
        self,
        request: HttpRequest,
        view: Callable[..., HttpResponse],
        args: Sequence[Any],
        kwargs: dict[str, Any],
    ) -> HttpResponse | None:
        if not request.POST.get(FIELD) or request.FILES or not request.user.is_authenticated:
            return None
        return _answer_once(request, partial(view, request, *args, **kwargs))


def forget_old_receipts() -> None:
    Receipt.objects.filter(made_at__lt=timezone.now() - KEPT_FOR).delete()


def forget_what_was_said() -> None:
    """Messages may name a player. Without them, a repeat still does nothing."""
    Receipt.objects.exclude(said=[]).update(said=[])


@transaction.atomic
def _answer_once(request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
    # A repeat that overlaps the first waits here, for the unique key or SQLite's write lock.
    receipt, is_first = Receipt.objects.get_or_create(digest=_digest_of(request))
    waiting = _unread(request)
    if not is_first:
        for level, html in receipt.said:
            if [level, html] not in waiting:  # the first answer's cookie may have got through
                messages.add_message(request, level, mark_safe(html))
        return HttpResponseRedirect(receipt.location)

    response = view()
    if isinstance(response, HttpResponseRedirect):
        receipt.location, receipt.said = response.url, _unread(request)[len(waiting) :]
        receipt.save()
    else:
        receipt.delete()  # a refusal or a question: it may be answered otherwise next time
    return response


def _digest_of(request: HttpRequest) -> str:
    """Of all that was sent, so that a form that was corrected is a new one."""
    sent = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    whole = json.dumps([request.user.pk, request.get_full_path(), sent])
    return salted_hmac(__name__, whole, algorithm="sha256").hexdigest()


def _unread(request: HttpRequest) -> list[list[object]]:
    """Each waiting message's level and HTML. They stay unread."""
    storage = cast(BaseStorage, messages.get_messages(request))
    unread = [[each.level, conditional_escape(each.message)] for each in storage]
    storage.used = False
    return unread
