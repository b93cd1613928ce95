"""Made-up network interfaces. Nothing connects to them."""

from ipaddress import IPv4Interface

from nights.network.hardware import Hardware
from nights.network.lan import Interface, likeliest_first

BEHIND = {
    "wifi": (Hardware(is_real=True, is_wireless=True), False),
    "cable": (Hardware(is_real=True), False),
    "wifi-direct": (Hardware(is_wireless=True), False),
    "driver": (Hardware(), False),
    "tunnel": (Hardware(), True),
}


def machine(*described):
    """Each like "Ethernet 2 10.0.0.7/24 cable"."""
    parts = (each.rsplit(" ", 2) for each in described)
    return likeliest_first(
        Interface(name, IPv4Interface(address), *BEHIND[behind]) for name, address, behind in parts
    )
