"""Save a batch's work in a few set-based statements."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from core.sql import change, is_stored, store
from games.live.dealing.table import LiveTable, Unsaved
from games.models import Event, Round, Seat
from games.tallies import add_to_guests_totals

EVENTS_KEPT = timedelta(hours=1)
_TABLES_AT_ONCE = 200  # SQLite takes an expression up to 1,000 deep

_TABLE_FIELDS = [
    "round", "step", "seq", "events_stored", "rounds_opened", "rounds_finished",
    "memory", "stopped_on",
]  # fmt: skip
_SEAT_FIELDS = [
    "number", "taken_at", "played_at", "rounds_missed", "ready_for", "attended_until",
    "sits_out", "is_leaving",
]  # fmt: skip
_RUNNING_FIELDS = ["deadline", "worst_case", "day", "settings"]
_FINISHED_FIELDS = [
    *_RUNNING_FIELDS, "number", "finished_at", "reveal_at",
    "staked", "returned", "headline", "is_listed", "record", "void_reason",
]  # fmt: skip


def save(tables: Iterable[LiveTable]) -> bool:
    """And say whether there was anything to save."""
    changed = [table for table in tables if table.unsaved or table.seats.unsaved]
    for table in changed:
        if not table.unsaved.moves:  # a move has raised it already
            table.row.step += 1
    _save_rounds([row for table in changed for row in table.unsaved.rounds.values()])
    change((table.row for table in changed), _TABLE_FIELDS)
    store(stake for table in changed for stake in table.unsaved.standing)
    store(move for table in changed for move in table.unsaved.moves)
    store(event for table in changed for event in table.unsaved.events)
    store(shares := [share for table in changed for share in table.unsaved.shares])
    add_to_guests_totals(shares)
    _save_seats(changed)
    for table in changed:
        table.unsaved = Unsaved()
    return bool(changed)


def _save_rounds(rows: list[Round]) -> None:
    known = [row for row in rows if is_stored(row)]
    change((row for row in known if not row.finished_at), _RUNNING_FIELDS)
    change((row for row in known if row.finished_at), _FINISHED_FIELDS)
    store(row for row in rows if not is_stored(row))


def _save_seats(tables: list[LiveTable]) -> None:
    taken, freed = [], []
    for table in tables:
        seats = table.seats
        taken += [seats.taken[pk] for pk in seats.unsaved & seats.taken.keys()]
        if gone := seats.unsaved - seats.taken.keys():
            freed.append(Q(table=table.row, player__in=gone))
        seats.unsaved = set()
    for first in range(0, len(freed), _TABLES_AT_ONCE):
        Seat.objects.filter(Q(*freed[first : first + _TABLES_AT_ONCE], _connector=Q.OR)).delete()
    store(taken, key=["table", "player"], replacing=_SEAT_FIELDS)


def forget_old_events() -> None:
    Event.objects.filter(at__lt=timezone.now() - EVENTS_KEPT).delete()
