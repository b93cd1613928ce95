"""A socket that only watches a table. It is nobody's, so it takes no seat and no commands."""

from games.engine.game import Json
from games.live.runtime import pit
from games.live.sockets.base import WiredConsumer
from games.live.sockets.relay import Onlooker
from games.live.writer.jobs import Watch


class OnlookerConsumer(WiredConsumer):
    """Hears what the whole table hears. A subclass decides who may `watch`, and what."""

    onlooker: Onlooker | None = None

    async def watch(self, table_id: int) -> None:
        pit.attach()
        self.onlooker = Onlooker(table_id, self.wire, self.language)
        pit.writer.submit(Watch(table_id, self.onlooker))
        await self.onlooker.in_step.wait()

    def answer(self, fields: Json) -> None:
        if fields.get("type") != "sync":
            super().answer(fields)
        elif (onlooker := self.onlooker) and onlooker.in_step.is_set():
            onlooker.in_step.clear()
            pit.writer.submit(Watch(onlooker.table_id, onlooker))

    def hang_up(self) -> None:
        if self.onlooker:
            pit.relay.remove_onlooker(self.onlooker)
