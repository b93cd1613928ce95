"""Links for guests' phones, which cannot use the 127.0.0.1 at which staff may be browsing."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from casino.night import lan


@dataclass
class Listening:
    """`serve --lan` sets the port on which it listens to the whole network."""

    lan_port: int | None = None

    def lan_origin(self) -> str | None:
        """Looked up each time, as a laptop may change networks while the casino runs."""
        if self.lan_port and (found := lan.interfaces()):
            return found[0].origin(self.lan_port)
        return None


listening = Listening()


@dataclass(frozen=True)
class PhoneLink:
    url: str

    @property
    def is_reachable(self) -> bool:
        return not _is_this_machine(urlsplit(self.url).hostname or "")

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def code(self) -> SafeString:
        """A QR code that takes the size of whatever holds it."""
        return mark_safe(segno.make(self.url).svg_inline(omitsize=True, light="#fff"))


def phone_link(request: HttpRequest, path: str) -> PhoneLink:
    """An address that has worked from another device is better than any guess."""
    if settings.PUBLIC_URL:
        return PhoneLink(settings.PUBLIC_URL + path)
    asked = PhoneLink(request.build_absolute_uri(path))
    proven = asked.is_reachable and not _is_this_machine(request.META.get("REMOTE_ADDR", ""))
    if not proven and (origin := listening.lan_origin()):
        return PhoneLink(origin + path)
    return asked


def join_link(request: HttpRequest) -> PhoneLink:
    return phone_link(request, reverse("register"))


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
