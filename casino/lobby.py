"""The lobby's tables, as the page shows them and as its socket keeps them current."""

import asyncio
import contextvars
import logging
from typing import ClassVar

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db.models import Count
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import Player, Presence
from games.engine.game import Json
from games.live.messages import encode
from games.models import Round, Table
from games.views import described

logger = logging.getLogger(__name__)

RESULTS_SHOWN = 8
REFRESH_SECONDS = 1


def floor_view() -> Json:
    tables = Table.objects.filter(is_open=True).select_related("round").order_by("pk")
    return {
        "inside": Player.objects.filter(presence=Presence.INSIDE).count(),
        "cards": [_card(table, table.seated) for table in tables.annotate(seated=Count("seats"))],
    }


def _card(table: Table, seated: int) -> Json:
    now, current = timezone.now(), table.round
    revealed = Round.objects.listed(table).filter(reveal_at__lte=now)
    return described(table) | {
        "seated": seated,
        "in_play": bool(current and current.deadline),
        "recent": list(revealed.values_list("headline", flat=True)[:RESULTS_SHOWN]),
    }


@database_sync_to_async
def _floor_message() -> str:
    return encode({"type": "floor", "html": render_to_string("casino/_floor.html", floor_view())})


class LobbyConsumer(AsyncWebsocketConsumer):
    """One task draws the floor for all who watch, and sends it to those it is news to."""

    watchers: ClassVar[set["LobbyConsumer"]] = set()
    refresher: ClassVar[asyncio.Task[None] | None] = None
    shown = ""

    async def connect(self) -> None:
        if not ((user := self.scope["user"]) and user.is_authenticated):
            await self.close()
            return
        await self.accept()
        self.watchers.add(self)
        if self.refresher is None or self.refresher.done():
            LobbyConsumer.refresher = asyncio.create_task(
                self.refresh_while_watched(), context=contextvars.Context()
            )

    async def disconnect(self, code: int) -> None:
        self.watchers.discard(self)

    @classmethod
    async def refresh_while_watched(cls) -> None:
        while cls.watchers:
            try:
                message = await _floor_message()
                for watcher in [each for each in cls.watchers if each.shown != message]:
                    watcher.shown = message
                    await watcher.send(message)
            except Exception:
                logger.exception("The lobby cannot be refreshed")
            await asyncio.sleep(REFRESH_SECONDS)
