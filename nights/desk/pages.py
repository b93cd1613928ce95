"""What the desk's views have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from core.refusals import Refusal
from core.translation import in_words
from nights.models import Night


def draw(request: HttpRequest, name: str, night: Night, **context: Any) -> HttpResponse:
    """An open page that asks again gets only its content, which leaves any message unread."""
    context |= {"night": night, "is_refresh": "X-Refresh" in request.headers}
    return render(request, f"nights/desk/{name}.html", context)


@contextmanager
def refusal_told(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, in_words(refusal))
