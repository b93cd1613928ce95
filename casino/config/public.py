"""What the settings read about a casino's life behind a proxy. Its messages stay in English."""

import os
import re
from ipaddress import IPv4Network, IPv6Network, ip_network

from django.core.exceptions import ImproperlyConfigured

_ADDRESS = re.compile(r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)*|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_TOKEN = re.compile(r"[!-~]{16,}")


def url() -> str:
    """As a browser writes it in `Origin`, or empty."""
    if not (given := _variable("CASINO_PUBLIC_URL").lower()):
        return ""
    found = _ADDRESS.fullmatch(given)
    if not found or (port := int(found[2] or 443)) not in range(1, 65536):
        raise ImproperlyConfigured(
            "Write CASINO_PUBLIC_URL like https://casino.example.org: with https, in ASCII "
            "and with no path."
        )
    return f"https://{found[1]}" if port == 443 else f"https://{found[1]}:{port}"


def proxies() -> list[IPv4Network | IPv6Network]:
    given = _variable("CASINO_PROXIES") or "127.0.0.1, ::1"
    try:
        return [ip_network(each) for each in given.replace(",", " ").split()]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"Write CASINO_PROXIES like 10.0.0.2,10.1.0.0/16: {error}."
        ) from None


def metrics_token() -> str:
    if (token := _variable("CASINO_METRICS_TOKEN")) and not _TOKEN.fullmatch(token):
        raise ImproperlyConfigured(
            "CASINO_METRICS_TOKEN needs at least 16 ASCII characters, and no spaces."
        )
    return token


def attempts_per_address() -> int:
    given = _variable("CASINO_ATTEMPTS_PER_ADDRESS") or "1500"  # ten each for 150 guests
    if not re.fullmatch(r"[1-9][0-9]{0,8}", given):
        raise ImproperlyConfigured("CASINO_ATTEMPTS_PER_ADDRESS is a whole number above 0.")
    return int(given)


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
