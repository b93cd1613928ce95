"""QR codes for paper, which take the size of whatever holds them."""

import segno
from django.utils.safestring import SafeString, mark_safe
from segno.helpers import make_wifi_data

# Any of the eight masks scans. Trying each would take three quarters of the time for a sheet.
_MASK = 2


def ticket_qr(url: str) -> SafeString:
    return _drawn(segno.make_qr(url, error="m", mask=_MASK))


def wifi_qr(name: str, password: str) -> SafeString:
    data = make_wifi_data(name, password or None, "WPA" if password else None)
    # “Café” is another network in Latin-1, which segno would pick, or in what a reader might guess.
    return _drawn(segno.make_qr(data, error="m", encoding="utf-8", eci=not data.isascii()))


def _drawn(code: segno.QRCode) -> SafeString:
    return mark_safe(code.svg_inline(omitsize=True, light="#fff"))
