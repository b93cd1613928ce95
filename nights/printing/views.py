"""A night's tickets and its poster, as pages to print."""

import re
from typing import Any

from django.core import signing
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.access import next_page
from accounts.backoffice.base import MOST_AT_ONCE
from accounts.models import DoorPolicy
from nights.access import as_the_host, for_the_host
from nights.codes import in_groups
from nights.models import Night
from nights.network.addresses import phone_link
from nights.printing import addresses, sheets
from nights.printing.qr_codes import wifi_qr

_IDS = re.compile(rf"[0-9]{{1,18}}(,[0-9]{{1,18}}){{0,{MOST_AT_ONCE - 1}}}")


@require_safe
@for_the_host
def tickets(request: HttpRequest, night: Night) -> HttpResponse:
    ids, unused = _chosen_ids(request), "unused" in request.GET
    wanted = sheets.tickets_to_print(night, unused=unused, ids=ids)
    batches = Paginator(wanted, sheets.TO_A_BATCH)
    batch, context = batches.get_page(request.GET.get("batch")), _on_paper(request, night)
    context |= {
        "batch": batch,
        "sheets": sheets.sheets_of(batch, context["casino"].origin),
        "which": "chosen" if ids else "unused" if unused else "all",
    }
    return render(request, "nights/printing/tickets.html", context)


@require_safe
@for_the_host
def poster(request: HttpRequest, night: Night) -> HttpResponse:
    is_for_anyone = night.door == Night.Door.OPEN
    path = reverse("join", args=[night.door_code]) if is_for_anyone else reverse("join-code")
    context = _on_paper(request, night) | {
        "join": phone_link(request, path),
        "door_code": in_groups(night.door_code) if is_for_anyone else "",
        "wifi": night.wifi_name and wifi_qr(night.wifi_name, night.wifi_password),
        "minimum_age": DoorPolicy.current().minimum_age,
    }
    return render(request, "nights/printing/poster.html", context)


@require_POST
@for_the_host
def printed(request: HttpRequest, night: Night) -> HttpResponse:
    """A page says that it is being printed, or the host that old paper has been seen to."""
    attribution = as_the_host(request)
    if "address" in request.POST:
        addresses.note_printed(night, _address_on_the_page(request), attribution)
        return HttpResponse()
    addresses.forget_printed(night, request.POST.getlist("forget"), attribution)
    return redirect(next_page(request, reverse("night-tickets", args=[night.slug])))


def _on_paper(request: HttpRequest, night: Night) -> dict[str, Any]:
    casino = phone_link(request, "/")
    return {
        "night": night,
        "casino": casino,
        "type_at": casino.host + reverse("join-code"),
        "signed_address": signing.Signer(salt=__name__).sign(casino.origin),
        "outdated": addresses.outdated_addresses(request, night),
    }


def _address_on_the_page(request: HttpRequest) -> str:
    """It may have changed since the page was drawn."""
    try:
        return signing.Signer(salt=__name__).unsign(request.POST["address"])
    except signing.BadSignature as error:
        raise BadRequest from error


def _chosen_ids(request: HttpRequest) -> list[int]:
    if (ids := request.GET.get("ids")) is None:
        return []
    if not _IDS.fullmatch(ids):
        raise BadRequest
    return [int(each) for each in ids.split(",")]
