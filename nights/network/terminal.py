"""What `serve --lan` prints."""

import io
import os
import sys
from collections.abc import Iterator

import segno
from django.utils.translation import gettext as _

from nights.network.addresses import Networks
from nights.network.lan import Interface

# segno draws the light squares, so a terminal with dark text would show the code in negative.
WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def invitation(found: list[Interface], port: int) -> Iterator[str]:
    networks = Networks.among(found)
    if not (best := networks.best):
        yield _("This machine is on no network, so phones cannot reach it. Join the guests' Wi-Fi.")
        return
    address = f"{best.origin(port)}/"
    yield _("Phones on the same network can join at %(address)s") % {"address": address}
    yield from _code_of(address)
    if networks.chosen:
        yield _("That address was chosen in the back office.")
    if best.is_virtual:
        words = _("%(name)s looks like a VPN or a virtual network, which phones may not be on.")
        yield words % {"name": best.name}
    if others := [each for each in found if each != best]:
        yield _("If that does not open, this machine is also at:")
        yield from (f"  {each.origin(port)}/ ({each.description})" for each in others)
        yield _("To use one of those, go to “Change the address” in the back office.")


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
