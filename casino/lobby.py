"""The lobby's tables, as the page shows them and as its socket keeps them current."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Hashable
from datetime import datetime
from functools import cache
from typing import Any, ClassVar, NamedTuple

from channels.db import database_sync_to_async
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from accounts import door
from accounts.models import Presence
from core.crowd import Shared, paced
from core.sql import Prepared
from games.engine.game import Json
from games.live.protocol.messages import encode
from games.live.sockets.frames import Frame
from games.live.sockets.rate_limits import MOST_SOCKETS_EACH, too_many_pages
from games.live.sockets.relay import TOO_MANY
from games.live.sockets.visitors import visitor_at
from games.models import NightGuest, Round, Seat, Table
from games.views import described
from nights import overflow
from nights.bulletin import Stage
from nights.house.standings import LEADERS, shared_standings
from nights.models import Night
from nights.sockets import CarriesBulletin

logger = logging.getLogger(__name__)

RESULTS_SHOWN = 8
TABLES_IN_A_ROOM = 24
REFRESH_SECONDS = 1

_SEATED = Prepared(lambda: Seat.objects.values_list("table").annotate(Count("pk")))
_INSIDE = Prepared(
    lambda night: NightGuest.objects.filter(
        night=night, player__presence=Presence.INSIDE
    ).values_list("pk")
)
_EARLIER = Prepared(
    lambda night, table: Table.objects.filter(night=night, is_open=True, pk__lt=table).values_list(
        "pk"
    )
)


class Sight(NamedTuple):
    room: str
    language: str
    night_id: int | None


def floor_view(room: str = "", night: Night | None = None) -> Json:
    """A large floor is shown a room at a time. Any other `room` is the nearest that there is."""
    return _nights_floor(room, night) if night else _houses_floor(room)


def _houses_floor(room: str) -> Json:
    rooms = Paginator(
        Table.objects.of_the_house()
        .filter(is_open=True)
        .select_related("round")
        .defer("round__record"),
        TABLES_IN_A_ROOM,
    )
    tables = rooms.get_page(room)
    seated, stage = _seated(), Stage.current()
    return {
        "inside": door.count_inside(),
        "stage": stage,
        "leaders": shared_standings()[:LEADERS] if stage is Stage.OVER else [],
        "cards": [_card(table, seated.get(table.pk, 0)) for table in tables],
        "room": tables,
    }


def _nights_floor(room: str, night: Night) -> Json:
    if night.is_over:
        return {"is_cleared": True}
    groups, seated = Paginator(overflow.groups(night), TABLES_IN_A_ROOM).get_page(room), _seated()
    overflowing = set(overflow.originals_at(night.pk))
    return {
        "inside": len(_INSIDE.rows(night=night.pk)),
        "stage": night.stage,
        "cards": [_card_of_alike(alike, seated, overflowing) for alike in groups],
        "room": groups,
    }


def _card_of_alike(tables: list[Table], seated: dict[int, int], overflowing: set[int]) -> Json:
    """One for a table and its spares. It is halted only if they all are."""
    shown = next((table for table in tables if not table.fault), tables[0])
    card = _card(shown, sum(seated.get(table.pk, 0) for table in tables))
    if shown.pk not in overflowing:
        return card
    free_seat = reverse("free-seat", args=[tables[0].slug])
    return card | {"free_seat": free_seat, "alike": len(tables), "is_full": False}


def _seated() -> dict[int, int]:
    return dict(_SEATED.rows())


def room_of(table: Table) -> int:
    originals = overflow.originals_at(table.night_id) if table.night_id else {}
    earlier = _EARLIER.rows(night=table.night_id, table=originals.get(table.pk) or table.pk)
    return sum(not originals.get(pk) for (pk,) in earlier) // TABLES_IN_A_ROOM + 1


def _card(table: Table, seated: int) -> Json:
    current, about = table.round, described(table)
    return about | {
        "seated": seated,
        "is_full": table.is_cash and seated >= about["settings"].seats,
        "in_play": bool(current and current.deadline),
        "recent": [each for (each,) in _recent.rows(table=table.pk, now=timezone.now())],
    }


@Prepared
def _recent(table: int, now: datetime) -> QuerySet[Round, Any]:
    return Round.objects.listed(table).revealed(now).values_list("headline")[:RESULTS_SHOWN]


def _floor_drawn(room: str, night: Night | None) -> Callable[[str], str]:
    """Gives the HTML in whichever language is asked for."""
    seen = floor_view(room, night)

    @cache
    def in_language(language: str) -> str:
        with translation.override(language):
            return render_to_string("casino/_floor.html", seen)

    return in_language


def _whose(room: str, night: Night | None) -> Hashable:
    return (room, night.pk, night.stage) if night else (room, Stage.current())


floor_drawn = Shared(_floor_drawn, key=_whose)


def _floor_messages(sights: set[Sight]) -> dict[Sight, str]:
    places = {(sight.room, sight.night_id) for sight in sights}
    floors = {
        (room, pk): floor_drawn.afresh(room, Night.with_id(pk) if pk else None)
        for room, pk in places
    }
    return {
        sight: encode({"type": "floor", "html": floors[sight.room, sight.night_id](sight.language)})
        for sight in sights
    }


class LobbyConsumer(CarriesBulletin):
    """One task draws each watcher's room in their language, and sends it to those it is news to."""

    watchers: ClassVar[set["LobbyConsumer"]] = set()
    refresher: ClassVar[asyncio.Task[None] | None] = None
    user_id: int
    sight: Sight
    shown = ""

    async def connect(self) -> None:
        if not (visitor := await visitor_at(self.scope)):
            await self.close()
            return
        await self.accept()
        if sum(other.user_id == visitor.user_id for other in self.watchers) >= MOST_SOCKETS_EACH:
            self.refuse(None, too_many_pages())
            self.transport.close(TOO_MANY)
            return
        room = QueryDict(self.scope["query_string"]).get("room", "")
        self.user_id, self.sight = visitor.user_id, Sight(room, self.language, visitor.night_id)
        self.watchers.add(self)
        if self.refresher is None or self.refresher.done():
            LobbyConsumer.refresher = asyncio.create_task(
                self.refresh_while_watched(), context=contextvars.Context()
            )

    def hang_up(self) -> None:
        super().hang_up()
        self.watchers.discard(self)

    def show(self, message: str | None) -> None:
        if message and message != self.shown:
            self.shown = message
            self.transport.write([Frame(message)])

    @classmethod
    async def refresh_while_watched(cls) -> None:
        draw = database_sync_to_async(_floor_messages, thread_sensitive=False)  # as a `Poller`
        while cls.watchers:
            try:
                messages = await draw({each.sight for each in cls.watchers})
                for watcher in list(cls.watchers):
                    watcher.show(messages.get(watcher.sight))
            except Exception:
                logger.exception("The lobby cannot be refreshed")
            await asyncio.sleep(paced(REFRESH_SECONDS))
