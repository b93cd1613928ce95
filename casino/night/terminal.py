"""What `serve --lan` prints."""

import io
import os
import sys
from collections.abc import Iterator

import segno
from django.utils.translation import gettext as _

from casino.night.lan import Interface

# segno draws the light squares, so a terminal with dark text would show the code in negative.
WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def invitation(found: list[Interface], port: int) -> Iterator[str]:
    if not found:
        yield _("This machine is on no network, so phones cannot reach it. Join the guests' Wi-Fi.")
        return
    likeliest, *others = found
    address = f"{likeliest.origin(port)}/"
    yield _("Phones on the same network can join at %(address)s") % {"address": address}
    yield from _code_of(address)
    if likeliest.is_virtual:
        words = _("%(name)s looks like a VPN or a virtual network, which phones may not be on.")
        yield words % {"name": likeliest.name}
    if others:
        yield _("If that does not open, this machine is also at:")
        yield from (f"  {each.origin(port)}/ ({each.name})" for each in others)


def _code_of(address: str) -> list[str]:
    drawing = io.StringIO()
    segno.make(address).terminal(drawing, compact=True)
    try:
        drawing.getvalue().encode(sys.stderr.encoding or "ascii")  # unlike ours, the terminal's own
    except UnicodeEncodeError:
        return [_("This terminal cannot show a QR code. The poster in the back office has one.")]
    has_colour = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    lines = drawing.getvalue().splitlines()
    return [WHITE_ON_BLACK.format(line) for line in lines] if has_colour else lines
