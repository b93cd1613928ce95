"""What the back office's front page shows, to each member of staff as far as their role goes."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db.models import Count, F, Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.backoffice.matters import Matter
from accounts.models import DoorPolicy, Player, Presence
from cashier.commission import price_warning
from cashier.days import open_day
from cashier.earnings import earnings_on
from cashier.ledger import read_accounts
from cashier.models import BANK
from casino.admin.night_list import listed_nights, night_matters
from casino.backups.schedule import schedule
from casino.files.brent_feed import feed_warning
from casino.loss.data_folder import folder_warning
from casino.report.wrong_date import date_warning
from casino.storage import series
from core.translation import in_words
from games.models import Round, Table
from games.voiding import STUCK_AFTER
from nights.models import Projector
from nights.network.addresses import join_link

NAMES_SHOWN = 30
TABLES_SHOWN = 12  # all of the starting floor
MATTERS_OF_A_KIND = 3


def front_page(request: HttpRequest) -> dict[str, Any]:
    user, nights = request.user, listed_nights(request)
    inside, waiting = (
        Player.objects.filter(presence=presence) for presence in (Presence.INSIDE, Presence.WAITING)
    )
    door = DoorPolicy.current()
    tables = Table.objects.in_use().filter(is_open=True)
    nights_first = F("night").desc(nulls_last=True)
    busiest = tables.annotate(seated=Count("seats")).order_by("-seated", nights_first, "pk")
    counts = (inside | waiting).aggregate(
        inside_count=Count("pk", filter=Q(presence=Presence.INSIDE)),
        waiting_count=Count("pk", filter=Q(presence=Presence.WAITING)),
    )
    page = {
        "matters": [
            *_date_matters(user),
            *_backup_matters(user),
            *night_matters(request, nights),
            *_matters(user),
        ],
        "nights": nights,
        "running": next((night for night, _step in nights if night.stage in night.RUNNING), None),
        "capacity": door.capacity,
        "party_door": door.party_door,
        **counts,
        "inside": inside.order_by("-last_entry")[:NAMES_SHOWN],
        "waiting": waiting.order_by("last_entry")[:NAMES_SHOWN],
        "tables": busiest[:TABLES_SHOWN],
        "other_tables": max(tables.count() - TABLES_SHOWN, 0),
    }
    if user.has_perm("cashier.view_closedday"):
        day = open_day()
        capital = read_accounts([BANK])[BANK].balance
        page |= {"open_day": day, "earnings": earnings_on(day), "capital": capital}
    if _sees_backups(user):
        page["backups"] = _backups_tile()
    return page


def night_tile(request: HttpRequest) -> dict[str, Any]:
    return {"join": join_link(request), "projectors": Projector.objects.select_related("table")}


def _sees_backups(user: AbstractUser | AnonymousUser) -> bool:
    return user.has_perm("cashier.close_day") and not settings.IS_THROWAWAY


def _backups_tile() -> dict[str, Any]:
    return {
        "latest": series.latest(),
        "folder": series.folder(),
        "is_in_the_data_folder": series.is_in_the_data_folder(),
        "minutes": settings.BACKUP_MINUTES,
        "closes": series.KEPT[series.BackupKind.CLOSE],
        "others": series.KEPT[series.BackupKind.PLAY],
    }


def _date_matters(user: AbstractUser | AnonymousUser) -> Iterator[Matter]:
    if user.has_perm("cashier.view_closedday") and (warning := date_warning()):
        yield Matter(warning, _("Earnings report"), reverse("earnings"))


def _backup_matters(user: AbstractUser | AnonymousUser) -> Iterator[Matter]:
    if not _sees_backups(user):
        return
    if cause := schedule.failure:
        words = _("The automatic backup has failed, and will be tried again. %(cause)s")
        yield Matter(words % {"cause": in_words(cause)}, _("See the backups"), "#backups")
    if warning := folder_warning():
        yield Matter(warning, _("See the backups"), "#backups")


def _matters(user: AbstractUser | AnonymousUser) -> Iterator[Matter]:
    if user.has_perm("games.change_table"):
        more = _("More halted tables: %(count)s.")
        yield from _first_few(_halted_tables(), more, reverse("admin:games_table_changelist"))
    if user.has_perm("accounts.change_player") and (held := Player.objects.held().count()):
        words = ngettext(
            "%(count)s guest waits for you to check their document.",
            "%(count)s guests wait for you to check their documents.",
            held,
        )
        url = reverse("admin:accounts_player_changelist") + "?held=yes"
        yield Matter(words % {"count": held}, _("See who"), url)
    if user.has_perm("cashier.add_brentprice"):
        for words in filter(None, [price_warning(open_day()), feed_warning()]):
            yield Matter(words, _("Enter today's price"), reverse("admin:cashier_brentprice_add"))
    if user.has_perm("games.change_table"):
        more = _("More stopped machines: %(count)s.")
        yield from _first_few(_stopped_machines(), more, reverse("admin:games_table_changelist"))
    if user.has_perm("games.void_round"):
        more = _("More stuck rounds: %(count)s.")
        yield from _first_few(_stuck_rounds(), more, reverse("admin:games_round_changelist"))


def _first_few(matters: Iterable[Matter], more: str, list_url: str) -> list[Matter]:
    """One fault may strike every table of a large floor."""
    found = list(matters)
    if not (rest := found[MATTERS_OF_A_KIND:]):
        return found
    counted = Matter(more % {"count": len(rest)}, _("See the list"), list_url)
    return [*found[:MATTERS_OF_A_KIND], counted]


def _halted_tables() -> Iterator[Matter]:
    for table in Table.objects.in_use().exclude(fault=""):
        words = _("%(name)s has been halted by a fault (%(fault)s). The server's log has more.")
        url = reverse("admin:games_table_task", args=["resume"]) + f"?ids={table.pk}"
        yield Matter(words % {"name": table.title, "fault": table.fault}, _("Resume it"), url)


def _stopped_machines() -> Iterator[Matter]:
    for machine in Table.objects.in_use().filter(is_open=True, stopped_on__isnull=False):
        words = _("%(name)s has stopped: it could never pay again.") % {"name": machine.title}
        url = reverse("admin:games_table_task", args=["restart"]) + f"?ids={machine.pk}"
        yield Matter(words, _("Restart it"), url)


def _stuck_rounds() -> Iterator[Matter]:
    long_ago = timezone.now() - STUCK_AFTER
    # With standing stakes, it waits for the pause after the table's last round to end.
    waits = Q(player=None, table__round__finished_at__isnull=False)
    overdue = Q(deadline__lt=long_ago) | (waits & Q(table__round__deadline__lt=long_ago))
    set_aside = ~Q(table__fault="") & (Q(deadline__isnull=False) | waits)
    for row in Round.objects.unfinished().filter(overdue | set_aside):
        url = reverse("admin:games_round_change", args=[row.pk])
        yield Matter(_("Round %(id)s is stuck.") % {"id": row.id}, _("Look at it"), url)
