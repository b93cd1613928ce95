"""Paper keeps the address that the casino had when it was printed. A laptop's may change."""

from django.db import transaction
from django.http import HttpRequest

from accounts.audit_trail import Attribution
from core.refusals import gettext_noop
from nights.models import Night
from nights.network.addresses import listening, phone_link


def outdated_addresses(request: HttpRequest, night: Night) -> list[str]:
    """Those on its tickets or posters at which phones no longer find the casino."""
    if night.is_over or not night.printed_for:
        return []
    link = phone_link(request, "/")
    working = {link.origin}
    # The host may be on their phone, under another name for the same machine.
    if (best := link.networks.best) and listening.lan_port:
        working.add(best.origin(listening.lan_port))
    return [address for address in night.printed_for if address not in working]


@transaction.atomic
def note_printed(night: Night, address: str, attribution: Attribution) -> None:
    night.lock()
    if not (night.is_over or address in night.printed_for):
        night.printed_for.append(address)
        night.save()
        action = gettext_noop("Printed for a night")
        attribution.record(action, night, after={"address": address})


@transaction.atomic
def forget_printed(night: Night, addresses: list[str], attribution: Attribution) -> None:
    """The host has seen to what was printed with these."""
    night.lock()
    forgotten = [each for each in night.printed_for if each in addresses]
    if forgotten and not night.is_over:
        night.printed_for = [each for each in night.printed_for if each not in forgotten]
        night.save()
        action = gettext_noop("Dismissed a printed address")
        attribution.record(action, night, before={"address": forgotten})
