"""An answer that never arrived is told by the next page, so that nobody does the thing again.

The session names its latest receipt, and a cookie the latest that reached the browser. They differ
when an answer was lost, and Back or a link has led to a fresh form, whose key would be a new one.
"""

from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.fallback import FallbackStorage
from django.http import HttpResponseBase
from django.utils.safestring import mark_safe
from django.utils.translation import gettext

from casino import once
from casino.models import Receipt


class RetellingStorage(FallbackStorage):
    _retold = ""

    def _get(self, *args: Any, **kwargs: Any) -> tuple[list[Message], bool]:
        waiting, is_all = super()._get(*args, **kwargs)  # type: ignore[misc]
        # A form with a key may be the repeat, which gets the answer itself.
        if not self.request.POST.get(once.FIELD):
            self._retold = once.undelivered(self.request)
        return [*_answer_of(self._retold), *waiting], is_all

    def update(self, response: HttpResponseBase) -> list[Message] | None:
        if self._retold:
            once.mark_delivered(response, self._retold)
        return super().update(response)


def _answer_of(digest: str) -> list[Message]:
    receipt = Receipt.objects.filter(digest=digest).first() if digest else None
    if not (receipt and receipt.said):
        return []
    lead = gettext("The answer to the last form that you sent may not have reached you. It was:")
    said = [Message(level, mark_safe(html)) for level, html in receipt.said]
    return [Message(messages.WARNING, lead), *said]
