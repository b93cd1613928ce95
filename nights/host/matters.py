"""What may spoil a night, while there is still time to see to it."""

from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.backoffice.matters import Matter
from accounts.models import DoorPolicy
from core.translation import in_words
from nights import course
from nights.host.links import NightLinks
from nights.models import Night
from nights.network.addresses import join_link


def matters_of(request: HttpRequest, night: Night) -> Iterator[Matter]:
    if not (night.is_planned or night.is_open):
        return
    if night.is_planned and (in_the_way := night_in_the_way()):
        yield in_the_way
    if not join_link(request).is_reachable:
        yield Matter(
            _(
                "Phones cannot reach this address. Put this machine on the guests’ network, and "
                "start the casino with “--lan”."
            )
        )
    if (tickets := night.tickets.count()) > (capacity := DoorPolicy.current().capacity):
        words = _(
            "There are %(tickets)s tickets, and the door lets in %(capacity)s at a time. "
            "The rest would wait in line."
        ) % {"tickets": tickets, "capacity": capacity}
        yield Matter(
            words, _("Change the capacity"), reverse("admin:accounts_doorpolicy_changelist")
        )


def night_in_the_way() -> Matter | None:
    if not (other := Night.running()):
        return None
    words = _("%(night)s is still on, and only one night can be.") % {"night": other.name}
    return Matter(words, _("Go to its page"), NightLinks(other).to("night-host"))


def held_tickets(night: Night) -> Matter | None:
    if not (held := night.tickets.exclude(hold="").count()):
        return None
    words = ngettext(
        "%(count)s ticket waits for you to check its holder’s document.",
        "%(count)s tickets wait for you to check their holders’ documents.",
        held,
    )
    return Matter(words % {"count": held}, _("See who"), NightLinks(night).held_tickets)


def flaw_in_the_plan(night: Night) -> Matter | None:
    """What would make opening fail."""
    flaw = course.flaw_in(night)
    return Matter(in_words(flaw), _("Change the plan"), NightLinks(night).change) if flaw else None
