"""What loading a table asks the database. Last orders make every table load at once."""

from datetime import datetime
from functools import cache
from typing import Any

from django.db.models import QuerySet

from core.sql import Prepared
from games.models import Event, Move, Round, Seat


@Prepared
def shared_round(round_id: str) -> QuerySet[Round]:
    return Round.objects.filter(pk=round_id).select_related("player")


@Prepared
def rounds_at_a_machine(table: int, now: datetime) -> QuerySet[Round]:
    return Round.objects.open_or_on_show(table, now).select_related("player")


@cache
def recent_rounds(most: int) -> Prepared[Round]:
    return Prepared(
        lambda table: Round.objects.listed(table).select_related("player").defer("record")[:most]
    )


@Prepared
def moves_since(table: int, step: int) -> QuerySet[Move, Any]:
    later = Move.objects.filter(table=table, step__gt=step)
    return later.values_list("round", "player", "player__nickname")


@Prepared
def events_since(table: int, serial: int) -> QuerySet[Event]:
    return Event.objects.filter(table=table, serial__gt=serial).order_by("serial")


@Prepared
def seats(table: int) -> QuerySet[Seat]:
    taken = Seat.objects.filter(table=table).order_by("taken_at", "pk").select_related("player")
    return taken.only(*(field.name for field in Seat._meta.concrete_fields), "player__nickname")
