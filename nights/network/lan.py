"""Which of this machine's addresses phones can reach. Finding it sends nothing.

Neither an interface's name nor the default route is evidence: a VPN may have any name, and takes
the route.
"""

import socket
import sys
from collections.abc import Iterable, Iterator
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from typing import NamedTuple

import psutil
from django.db.models import IntegerChoices
from django.utils.translation import gettext_lazy as _

from nights.network.hardware import Hardware, hardware_of

# The private ranges, in the order in which routers are likely to hand them out.
_PRIVATE = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Internet Sharing is on a bridge, as a Mac's virtual machines are, and only this tells them apart.
_MACS_HOTSPOT = IPv4Interface("192.168.2.1/24")
_SMALLEST_LAN = 29  # bits of prefix. An iPhone's hotspot has 28.


class NetworkKind(IntegerChoices):
    """Likeliest first."""

    HOTSPOT = 1, _("this machine’s hotspot")
    WIFI = 2, _("Wi-Fi")
    CABLE = 3, _("cable")
    VIRTUAL = 4, _("virtual")
    TUNNEL = 5, _("VPN or tunnel")


class Interface(NamedTuple):
    name: str
    address: IPv4Interface
    hardware: Hardware
    is_point_to_point: bool = False

    @property
    def ip(self) -> str:
        return str(self.address.ip)

    @property
    def is_router(self) -> bool:
        """A machine that makes a network gives itself the first address in it."""
        return int(self.address.ip) == int(self.address.network.network_address) + 1

    @property
    def kind(self) -> NetworkKind:
        if self.is_point_to_point or self.address.network.prefixlen > _SMALLEST_LAN:
            return NetworkKind.TUNNEL
        if self.hardware.is_wireless and self.is_router:
            return NetworkKind.HOTSPOT
        if self.hardware.is_real:
            return NetworkKind.WIFI if self.hardware.is_wireless else NetworkKind.CABLE
        is_sharing = sys.platform == "darwin" and self.address == _MACS_HOTSPOT
        return NetworkKind.HOTSPOT if is_sharing else NetworkKind.VIRTUAL

    @property
    def is_virtual(self) -> bool:
        return self.kind >= NetworkKind.VIRTUAL

    @property
    def description(self) -> str:
        kind = str(self.kind.label)
        return self.name if self.name == kind else f"{self.name}, {kind}"

    def origin(self, port: int) -> str:
        return f"http://{self.ip}:{port}"


def interfaces() -> list[Interface]:
    """This machine's, likeliest first."""
    return likeliest_first(_connected())


def likeliest_first(found: Iterable[Interface]) -> list[Interface]:
    # A link-local address is what an interface gives itself when it has found no router.
    usable = (
        each for each in found if not (each.address.ip.is_loopback or each.address.is_link_local)
    )
    # Of virtual networks, one that this machine routes has only its own containers on it.
    return sorted(usable, key=lambda each: (each.kind, each.is_router, _range_of(each.address)))


def _connected() -> Iterator[Interface]:
    states = psutil.net_if_stats()
    for name, addresses in psutil.net_if_addrs().items():
        if name in states and not states[name].isup:  # it may keep its address with the cable out
            continue
        for each in addresses:
            if each.family == socket.AF_INET:
                # `ipaddress` takes a mask too, but raises on one with gaps.
                prefix = int(IPv4Address(each.netmask or "255.255.255.0")).bit_count()
                address = IPv4Interface((each.address, prefix))
                yield Interface(name, address, hardware_of(name), each.ptp is not None)


def _range_of(address: IPv4Address) -> int:
    return next((at for at, private in enumerate(_PRIVATE) if address in private), len(_PRIVATE))
