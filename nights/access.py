"""Who may use the host's pages of a night, and under whose name they act."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.admin.views.decorators import staff_member_required
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from accounts.access import View
from accounts.audit_trail import Attribution
from accounts.models import User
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


def as_the_host(request: HttpRequest) -> Attribution:
    """The host's pages ask for no reason."""
    assert isinstance(request.user, User)
    return Attribution(request.user, gettext("Hosting the night"))
