"""A table whose game has failed is halted: its round is set aside, stakes and all, for staff."""

from django.db import transaction
from django.utils import timezone

from games.live.dealing.table import TIME_TO_SETTLE_IN, LiveTable
from games.live.protocol.events import TableEvent
from games.live.writer import saving
from games.models import Table


def halt(table_id: int, error: Exception) -> None:
    # Only the kind of error: its text may show a hidden card, and the log has the rest.
    _set_fault(table_id, type(error).__name__, {"type": "closed", "round": None})


@transaction.atomic
def resume(table: Table) -> None:
    if _set_fault(table.pk, "", {"type": "resumed"}):
        soonest = timezone.now() + TIME_TO_SETTLE_IN
        table.rounds.unfinished().filter(deadline__lt=soonest).update(deadline=soonest)


@transaction.atomic
def _set_fault(table_id: int, fault: str, event: TableEvent) -> bool:
    row, now = Table.objects.select_for_update().get(pk=table_id), timezone.now()
    if bool(row.fault) == bool(fault):
        return False
    Table.objects.filter(pk=table_id).update(fault=fault)
    bare = LiveTable.bare(row, now)
    bare.announce(event, now)
    saving.save([bare])
    return True
