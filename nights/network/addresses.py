"""Links for guests' phones, which cannot use the 127.0.0.1 at which staff may be browsing."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from nights.models import Hosting
from nights.network import lan


@dataclass(frozen=True)
class Networks:
    """This machine's, likeliest first, and the host's choice among them."""

    found: Sequence[lan.Interface] = ()
    wanted: str = ""

    @classmethod
    def among(cls, found: Sequence[lan.Interface]) -> Self:
        return cls(found, Hosting.current().lan_address)

    @property
    def chosen(self) -> lan.Interface | None:
        """A choice counts only while the machine has that address."""
        return self.at(self.wanted)

    @property
    def best(self) -> lan.Interface | None:
        return self.chosen or next(iter(self.found), None)

    def at(self, host: str | None) -> lan.Interface | None:
        return next((each for each in self.found if each.ip == host), None)

    def overrule(self, host: str | None) -> bool:
        """Whether one is better than a host at which another device has reached the casino.

        That device may be staff's, on the VPN.
        """
        reached, best = self.at(host), self.best
        return bool(
            self.chosen or (reached and reached.is_virtual and best and not best.is_virtual)
        )


@dataclass
class Listening:
    """`serve --lan` sets the port on which it listens to the whole network."""

    lan_port: int | None = None

    def networks(self) -> Networks:
        """Looked up each time, as a laptop may change networks while the casino runs."""
        is_direct = self.lan_port and not settings.PUBLIC_URL  # or else phones come by the proxy
        return Networks.among(lan.interfaces()) if is_direct else Networks()

    def edition(self) -> str:
        """Changes whenever a link for phones may have."""
        networks = self.networks()
        best, is_chosen = networks.best, bool(networks.chosen)
        return settings.PUBLIC_URL or f"{best and best.ip} {self.lan_port} {is_chosen}"


listening = Listening()


@dataclass(frozen=True)
class PhoneLink:
    url: str
    networks: Networks = field(default_factory=Networks)

    @property
    def interface(self) -> lan.Interface | None:
        return self.networks.at(urlsplit(self.url).hostname)

    @property
    def others(self) -> list[lan.Interface]:
        return [each for each in self.networks.found if each != self.interface]

    @property
    def is_reachable(self) -> bool:
        return not _is_this_machine(urlsplit(self.url).hostname or "")

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def origin(self) -> str:
        return f"{urlsplit(self.url).scheme}://{self.host}"

    @property
    def code(self) -> SafeString:
        """A QR code that takes the size of whatever holds it."""
        return _code_for(self.url)


@lru_cache(maxsize=128)  # everyone at a poker table is shown the same
def _code_for(url: str) -> SafeString:
    return mark_safe(segno.make(url).svg_inline(omitsize=True, light="#fff"))


def phone_link(request: HttpRequest, path: str) -> PhoneLink:
    """An address that has worked from another device is better than a guess."""
    if settings.PUBLIC_URL:
        return PhoneLink(settings.PUBLIC_URL + path)
    asked = PhoneLink(request.build_absolute_uri(path))
    proven = asked.is_reachable and not _is_this_machine(request.META.get("REMOTE_ADDR", ""))
    networks = listening.networks()
    best, port = networks.best, listening.lan_port
    if best and port and (not proven or networks.overrule(urlsplit(asked.url).hostname)):
        return PhoneLink(best.origin(port) + path, networks)
    return PhoneLink(asked.url, networks)


def join_link(request: HttpRequest) -> PhoneLink:
    return phone_link(request, reverse("register"))


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified
