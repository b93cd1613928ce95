"""What the host does. Each is for a back-office task, which holds the transaction."""

from django.utils import timezone

from accounts.audit_trail import WITHHELD, Attribution
from core.refusals import Refusal, gettext_noop
from games.last_orders import set_last_orders
from games.models import Share, Table
from nights.models import Hosting, Projector


def announce(words: str, attribution: Attribution) -> None:
    hosting = Hosting.locked()
    hosting.announcement, hosting.announced_at = words, timezone.now()
    hosting.save()
    # Its words may name a guest, and the trail can never forget.
    attribution.record(
        gettext_noop("Made an announcement"), hosting, after={"announcement": WITHHELD}
    )


def take_down(attribution: Attribution) -> None:
    hosting = Hosting.locked()
    if not hosting.announcement:
        raise Refusal("no_announcement", gettext_noop("There is no announcement to take down."))
    hosting.announcement = ""
    hosting.save()
    attribution.record(
        gettext_noop("Took the announcement down"), hosting, {"announcement": WITHHELD}
    )


def call_last_orders(attribution: Attribution) -> None:
    if not set_last_orders(called=True):
        raise Refusal("last_orders", gettext_noop("Last orders have been called already."))
    attribution.record(
        gettext_noop("Called last orders"), Hosting(), {"open": True}, {"open": False}
    )


def reopen(attribution: Attribution) -> None:
    if not set_last_orders(called=False):
        raise Refusal("open", gettext_noop("The casino is open already."))
    attribution.record(
        gettext_noop("Reopened the casino"), Hosting(), {"open": False}, {"open": True}
    )


def clear_standings(attribution: Attribution) -> None:
    hosting = Hosting.locked()
    before, hosting.cleared_at = hosting.cleared_at, timezone.now()
    shown = Share.objects.revealed(timezone.now()).order_by("-pk")
    hosting.last_cleared = shown.values_list("pk", flat=True).first() or 0
    hosting.save()
    action = gettext_noop("Cleared the standings")
    attribution.record(action, hosting, {"cleared": before}, {"cleared": hosting.cleared_at})


def choose_address(address: str, attribution: Attribution) -> None:
    hosting = Hosting.locked()
    before, hosting.lan_address = hosting.lan_address, address
    hosting.save()
    action = gettext_noop("Changed the address for phones")
    attribution.record(action, hosting, {"address": before}, {"address": address})


def make_projector(table: Table, attribution: Attribution) -> Projector:
    projector = Projector.objects.create(table=table)
    attribution.record(
        gettext_noop("Made a projector link"), projector, after={"table": table.slug}
    )
    return projector


def turn_projector(projector: Projector, table: Table, attribution: Attribution) -> None:
    Projector.objects.filter(pk=projector.pk).update(table=table)
    before, after = {"table": projector.table.slug}, {"table": table.slug}
    attribution.record(
        gettext_noop("Turned a projector to another table"), projector, before, after
    )


def revoke_projector(projector: Projector, attribution: Attribution) -> None:
    before = {"table": projector.table.slug}
    attribution.record(gettext_noop("Revoked a projector link"), projector, before)
    projector.delete()
