"""A socket that is a member of its table's group. Bets are not shown to the table at all."""

import asyncio
import json
from collections import defaultdict

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer

from benchmarks.tables.baseline import wheel

# By table: who has bet in this round, and is not yet ready.
UNREADY: defaultdict[int, set[int]] = defaultdict(set)


class WheelConsumer(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.slug = self.scope["url_route"]["kwargs"]["slug"]
        arrive = database_sync_to_async(wheel.arrive)
        self.player, self.table, snapshot = await arrive(self.scope["user"], self.slug)
        await self.channel_layer.group_add(self.slug, self.channel_name)
        await self.accept()
        await self.send_json(snapshot)

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.slug, self.channel_name)

    async def receive_json(self, content: dict) -> None:
        unready = UNREADY[self.table.pk]
        match content["type"]:
            case "ping":
                await self.send_json({"type": "pong"})
            case "bet":
                unready.add(self.player.pk)
                bet = database_sync_to_async(wheel.bet)
                await self.send_json(await bet(self.player, self.table.pk, content))
            case "ready":
                unready.discard(self.player.pk)
                is_last = not unready
                await self.send_json({"type": "ack", "id": content["id"]})
                if is_last:
                    await self._announce(await database_sync_to_async(wheel.spin)(self.table.pk))
                    self.pause = asyncio.create_task(self._open_next_round())

    async def table_event(self, event: dict) -> None:
        await self.send(event["text"])

    async def _open_next_round(self) -> None:
        await asyncio.sleep(self.table.settings["result_seconds"])
        await self._announce(await database_sync_to_async(wheel.open_round)(self.table.pk))

    async def _announce(self, event: dict) -> None:
        message = {"type": "table.event", "text": json.dumps(event)}
        await self.channel_layer.group_send(self.slug, message)
