"""The lobby's tables, as the page shows them and as its socket keeps them current."""

import asyncio
import contextvars
import logging
from typing import ClassVar, NamedTuple

from channels.db import database_sync_to_async
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from accounts.models import Player, Presence
from games.access import night_of
from games.engine.game import Json
from games.live.protocol.messages import encode
from games.live.sockets.frames import Frame
from games.live.sockets.rate_limits import MOST_SOCKETS_EACH, too_many_pages
from games.live.sockets.relay import TOO_MANY
from games.models import Round, Seat, Table
from games.views import described
from nights import overflow
from nights.bulletin import Stage
from nights.house.standings import LEADERS, shared_standings
from nights.models import Night, Overflow
from nights.sockets import CarriesBulletin

logger = logging.getLogger(__name__)

RESULTS_SHOWN = 8
TABLES_IN_A_ROOM = 24
REFRESH_SECONDS = 1


class Sight(NamedTuple):
    room: str
    language: str
    night_id: int | None


def floor_view(room: str = "", night: Night | None = None) -> Json:
    """A large floor is shown a room at a time. Any other `room` is the nearest that there is."""
    return _nights_floor(room, night) if night else _houses_floor(room)


def _houses_floor(room: str) -> Json:
    rooms = Paginator(
        Table.objects.of_the_house().filter(is_open=True).select_related("round"), TABLES_IN_A_ROOM
    )
    tables = rooms.get_page(room)
    seated, stage = _seated(), Stage.current()
    return {
        "inside": Player.objects.filter(presence=Presence.INSIDE).count(),
        "stage": stage,
        "leaders": shared_standings()[:LEADERS] if stage is Stage.OVER else [],
        "cards": [_card(table, seated.get(table.pk, 0)) for table in tables],
        "room": tables,
    }


def _nights_floor(room: str, night: Night) -> Json:
    if night.is_over:
        return {"is_cleared": True}
    groups, seated = Paginator(overflow.groups(night), TABLES_IN_A_ROOM).get_page(room), _seated()
    overflowing = set(Overflow.objects.filter(table__night=night).values_list("table", flat=True))
    return {
        "inside": night.guests.filter(player__presence=Presence.INSIDE).count(),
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
    return dict(Seat.objects.values_list("table").annotate(Count("pk")))


def room_of(table: Table) -> int:
    before = Table.objects.filter(night=table.night_id, is_open=True)
    if table.night_id is None:
        return before.filter(pk__lt=table.pk).count() // TABLES_IN_A_ROOM + 1
    spares = Overflow.objects.filter(table__night=table.night_id, original__isnull=False)
    originals = dict(spares.values_list("table", "original"))
    before = before.filter(pk__lt=originals.get(table.pk, table.pk)).exclude(pk__in=originals)
    return before.count() // TABLES_IN_A_ROOM + 1


def _card(table: Table, seated: int) -> Json:
    now, current = timezone.now(), table.round
    revealed = Round.objects.listed(table).revealed(now)
    about = described(table)
    return about | {
        "seated": seated,
        "is_full": table.is_cash and seated >= about["settings"].seats,
        "in_play": bool(current and current.deadline),
        "recent": list(revealed.values_list("headline", flat=True)[:RESULTS_SHOWN]),
    }


@database_sync_to_async
def _floor_messages(sights: set[Sight]) -> dict[Sight, str]:
    nights = Night.objects.in_bulk({sight.night_id for sight in sights if sight.night_id})
    places = {(sight.room, sight.night_id) for sight in sights}
    floors = {(room, pk): floor_view(room, nights.get(pk)) for room, pk in places}
    return {
        sight: _floor_message(floors[sight.room, sight.night_id], sight.language)
        for sight in sights
    }


@database_sync_to_async
def _night_of(user_id: int) -> int | None:
    player = Player.objects.filter(user=user_id).first()
    return night_of(player) if player else None


def _floor_message(floor: Json, language: str) -> str:
    with translation.override(language):
        return encode({"type": "floor", "html": render_to_string("casino/_floor.html", floor)})


class LobbyConsumer(CarriesBulletin):
    """One task draws each watcher's room in their language, and sends it to those it is news to."""

    watchers: ClassVar[set["LobbyConsumer"]] = set()
    refresher: ClassVar[asyncio.Task[None] | None] = None
    user_id: int
    sight: Sight
    shown = ""

    async def connect(self) -> None:
        if not ((user := self.scope["user"]) and user.is_authenticated):
            await self.close()
            return
        night_id = await _night_of(user.pk)
        await self.accept()
        if sum(other.user_id == user.pk for other in self.watchers) >= MOST_SOCKETS_EACH:
            self.refuse(None, too_many_pages())
            self.transport.close(TOO_MANY)
            return
        room = QueryDict(self.scope["query_string"]).get("room", "")
        self.user_id, self.sight = user.pk, Sight(room, self.language, night_id)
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
        while cls.watchers:
            try:
                messages = await _floor_messages({each.sight for each in cls.watchers})
                for watcher in list(cls.watchers):
                    watcher.show(messages.get(watcher.sight))
            except Exception:
                logger.exception("The lobby cannot be refreshed")
            await asyncio.sleep(REFRESH_SECONDS)
