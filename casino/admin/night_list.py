"""The nights on the back office's front page."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.backoffice.matters import Matter
from nights.host.links import NightLinks
from nights.host.matters import held_tickets
from nights.host.next_step import NextStep, next_step
from nights.models import Night
from nights.printing.addresses import outdated_addresses

PLANNED_SHOWN, PAST_SHOWN = 5, 2
ORDER: list[str] = [*Night.RUNNING, Night.Stage.PLANNED, Night.Stage.OVER]


class ListedNight(NamedTuple):
    night: Night
    next: NextStep | None  # only for those who may take it


def listed_nights(request: HttpRequest) -> list[ListedNight]:
    """The one that is on, then the latest to be planned, then the latest to have ended."""
    planned = Night.objects.filter(stage=Night.Stage.PLANNED)[:PLANNED_SHOWN]
    past = Night.objects.filter(stage=Night.Stage.OVER, is_rehearsal=False)
    nights = Night.objects.filter(
        Q(stage__in=Night.RUNNING)
        | Q(pk__in=planned)
        | Q(pk__in=past.order_by("-ended_at", "-pk")[:PAST_SHOWN])
    )
    hosts = request.user.has_perm("nights.host_night")
    return [
        ListedNight(night, next_step(request, night) if hosts else None)
        for night in sorted(nights, key=lambda night: ORDER.index(night.stage))
    ]


def night_matters(request: HttpRequest, listed: list[ListedNight]) -> Iterator[Matter]:
    for night, step in listed:
        if not (night.is_planned or night.is_open):
            continue
        if request.user.has_perm("accounts.change_player") and (held := held_tickets(night)):
            yield held._replace(words=f"{night.name}: {held.words}")
        if step and outdated_addresses(request, night):
            words = _("%(night)s was printed for an address that the casino no longer has.")
            url = NightLinks(night).to("night-host")
            yield Matter(words % {"night": night.name}, _("Go to its page"), url)
