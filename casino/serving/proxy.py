"""Behind a proxy, every request comes from the proxy. It alone may say whose it is."""

from ipaddress import IPv4Address, IPv6Address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from accounts.access import View
from accounts.throttle import read_address


def trust_only_the_proxy(get_response: View) -> View:
    if not settings.PUBLIC_URL:
        raise MiddlewareNotUsed

    def forwarded(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if not _is_proxy(read_address(meta.get("REMOTE_ADDR", ""))):
            meta.pop("HTTP_X_FORWARDED_PROTO", None)
        elif client := _client_in(meta.get("HTTP_X_FORWARDED_FOR", "")):
            meta["REMOTE_ADDR"] = str(client)
        return get_response(request)

    return forwarded


def _client_in(chain: str) -> IPv4Address | IPv6Address | None:
    """Each proxy appends whom it heard from. Anything before the last stranger may be made up."""
    # Daphne's own option believes the first address, which the client writes.
    for hop in reversed(chain.split(",")):
        if not _is_proxy(address := read_address(hop)):
            break
    return address


def _is_proxy(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in network for network in settings.PROXIES)
