"""Who may use the host's pages of a night."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from accounts.access import View
from nights.models import Night


def for_the_host(view: View) -> Callable[..., HttpResponse]:
    """Pass the view its night."""

    @never_cache
    @staff_member_required
    @permission_required("nights.host_night", raise_exception=True)
    @wraps(view)
    def with_night(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        return view(request, get_object_or_404(Night, slug=slug), **kwargs)

    return with_night
