"""What the show's page is drawn with: all that changes only when the host changes it."""

import hashlib
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from nights.codes import in_groups
from nights.models import Night
from nights.network.addresses import listening, phone_link
from nights.printing.qr_codes import wifi_qr
from nights.scoring.raffle import raffle_of


def playbill(request: HttpRequest, night: Night) -> dict[str, Any]:
    is_door_open = night.door == Night.Door.OPEN
    return {
        "night": night,
        "edition": edition_of(night),
        "typing": phone_link(request, reverse("join-code")),
        "door": is_door_open and phone_link(request, reverse("join", args=[night.door_code])),
        "door_code": is_door_open and in_groups(night.door_code),
        "wifi_code": night.wifi_name and wifi_qr(night.wifi_name, night.wifi_password),
        "raffle": raffle_of(night),
        "results": phone_link(request, night.get_absolute_url()),
    }


def edition_of(night: Night) -> str:
    """When this changes, the page fetches its playbill again."""
    drawn_from = (
        listening.edition(), night.slug, night.name, night.accent, night.stage, night.opens_at,
        night.door, night.door_code, night.wifi_name, night.wifi_password, night.rank_by,
        night.prizes, night.raffle_prizes, night.chips_per_ticket, night.currency,
    )  # fmt: skip
    return hashlib.sha256(repr(drawn_from).encode()).hexdigest()[:16]
