"""Bounds the logins and registrations from one address, since each costs a password hash.

django-axes guards each account. The count is in the database, so it holds across workers:
django-ratelimit would need Redis or memcached for that.
"""

import math
from datetime import timedelta
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Attempts
from core.sql import Prepared
from core.steady_clock import LEEWAY

PERIOD = timedelta(minutes=5)
# By the view's name. A change of password checks the old one, just as a login does.
KINDS = {
    "login": Attempts.Kind.LOGIN,
    "admin:login": Attempts.Kind.LOGIN,
    "password": Attempts.Kind.LOGIN,
    "admin:password_change": Attempts.Kind.LOGIN,
    "register": Attempts.Kind.REGISTRATION,
    "keep-account": Attempts.Kind.REGISTRATION,
}

_CURRENT = Prepared(
    lambda kind, address, now: Attempts.objects.filter(kind=kind, address=address, until__gt=now)
)


class AttemptsMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        kind = request.resolver_match and KINDS.get(request.resolver_match.view_name)
        if not kind or request.method not in {"POST", "PUT"}:  # a FormView takes both
            return None
        return count_or_refuse(request, kind)


def count_or_refuse(request: HttpRequest, kind: str) -> HttpResponse | None:
    attempts = _so_far(kind, _origin_of(request))
    return None if _count_another(attempts) else _too_many(request, attempts)


def refuse_if_spent(request: HttpRequest, kind: str) -> HttpResponse | None:
    """For a kind of which only the failures count. It writes nothing."""
    found = _CURRENT.first(kind=kind, address=_origin_of(request), now=timezone.now())
    is_spent = found and found.count >= settings.ATTEMPTS_PER_ADDRESS
    return _too_many(request, found) if found and is_spent else None


def count_failure(request: HttpRequest, kind: str) -> Attempts:
    attempts = _so_far(kind, _origin_of(request))
    attempts.count += _count_another(attempts)
    return attempts


def seconds_left(attempts: Attempts) -> int:
    return max(1, math.ceil((attempts.until - timezone.now()).total_seconds()))


def read_address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def forget_old_attempts() -> None:
    """And those from before the clock was put back, whose period would last as much longer."""
    now = timezone.now()
    Attempts.objects.filter(Q(until__lte=now) | Q(until__gt=now + PERIOD + LEEWAY)).delete()


def _too_many(request: HttpRequest, attempts: Attempts) -> HttpResponse:
    seconds = seconds_left(attempts)
    context = {"minutes": math.ceil(seconds / 60)}
    response = render(request, "accounts/too_many_attempts.html", context, status=429)
    response["Retry-After"] = seconds
    return response


def _origin_of(request: HttpRequest) -> str:
    """With IPv6, one household has a whole /64 to choose from."""
    address = read_address(request.META.get("REMOTE_ADDR", ""))
    if isinstance(address, IPv6Address):
        return str(ip_network((address, 64), strict=False))
    return str(address or "")


def _so_far(kind: str, address: str) -> Attempts:
    fresh = {"until": timezone.now() + PERIOD}
    attempts, _new = Attempts.objects.get_or_create(kind=kind, address=address, defaults=fresh)
    if attempts.until > timezone.now():
        return attempts
    forget_old_attempts()
    return _so_far(kind, address)


def _count_another(attempts: Attempts) -> bool:
    most = settings.ATTEMPTS_PER_ADDRESS
    if attempts.count >= most:  # with no write, so a flood keeps off SQLite's write lock
        return False
    row = Attempts.objects.filter(pk=attempts.pk)
    # Another worker may have taken the last one, or the period may just have ended.
    return bool(row.filter(count__lt=most).update(count=F("count") + 1)) or not row.exists()
