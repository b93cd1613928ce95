"""Names the casino's own sockets in its content security policy.

Safari 15 does not take `'self'` to cover `ws:` or `wss:`, so no table would connect in it.
"""

import re

from csp.constants import SELF
from django.conf import settings
from django.http import HttpRequest, HttpResponse

from accounts.access import View

# The caller writes the Host header, and this leaves no way to spell a wildcard or a second source.
# A policy cannot name an IPv6 address at all.
NAME_AND_PORT = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*\.?(:[0-9]{1,5})?")


def socket_origin(request: HttpRequest) -> str | None:
    if settings.PUBLIC_URL:
        return f"wss://{settings.SECURE_SSL_HOST}"
    host = request.headers.get("Host", "").lower()
    return f"ws://{host}" if NAME_AND_PORT.fullmatch(host) else None


def allow_own_sockets(get_response: View) -> View:
    def allowing(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if origin := socket_origin(request):
            # What django-csp's `csp_update` decorator sets, for a value known only per request.
            response._csp_update = {"connect-src": [SELF, origin]}  # type: ignore[attr-defined]
        return response

    return allowing
