"""Which of this machine's addresses phones can reach. Finding it sends nothing."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

# Container bridges, virtual machines and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cali|cni|docker|flannel|ipsec|lx[cd]|podman|ppp|tap|tun|utun|veth|virbr|wg|zt)"
    r"|hyper-v|tailscale|vbox|virtualbox|vmnet|vmware|vpn|wintun|wireguard|zerotier",
    re.IGNORECASE,
)
# The private ranges, in the order in which routers are likely to hand them out.
_PRIVATE = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class Interface(NamedTuple):
    name: str
    address: IPv4Address

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.name))

    def origin(self, port: int) -> str:
        return f"http://{self.address}:{port}"


def interfaces() -> list[Interface]:
    """This machine's, likeliest first."""
    return likeliest_first(
        Interface(adapter.nice_name, IPv4Address(each.ip))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    )


def likeliest_first(found: Iterable[Interface]) -> list[Interface]:
    # A link-local address is what an interface gives itself when it has found no router.
    usable = (
        each for each in found if not (each.address.is_loopback or each.address.is_link_local)
    )
    return sorted(usable, key=lambda each: (each.is_virtual, _range_of(each.address)))


def _range_of(address: IPv4Address) -> int:
    return next((at for at, private in enumerate(_PRIVATE) if address in private), len(_PRIVATE))
