"""A socket that only watches a table. It is nobody's, so it takes no seat and no commands."""

from games.engine.game import Json
from games.live.protocol.reading import SYNC
from games.live.sockets.base import BaseConsumer
from games.live.sockets.hub import hub
from games.live.sockets.relay import Spectator
from games.live.writer.jobs import Spectate


class SpectatorConsumer(BaseConsumer):
    """Hears what the whole table hears. A subclass decides who may `spectate`, and what."""

    spectator: Spectator | None = None

    async def spectate(self, table_id: int) -> None:
        hub.attach()
        self.spectator = Spectator(table_id, self.transport, self.language)
        hub.submit(Spectate(table_id, self.spectator))
        await self.spectator.in_step.wait()

    def answer(self, fields: Json) -> None:
        if fields.get("type") != SYNC:
            super().answer(fields)
        elif (spectator := self.spectator) and spectator.in_step.is_set():
            spectator.in_step.clear()
            hub.submit(Spectate(spectator.table_id, spectator))

    def hang_up(self) -> None:
        if self.spectator:
            hub.relay.remove_spectator(self.spectator)
