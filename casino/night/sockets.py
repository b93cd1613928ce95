"""The bulletin's socket, which every page holds, and the projector's."""

from typing import Any

from channels.db import database_sync_to_async

from casino.models import Projector
from casino.night.bulletin import Bulletin
from casino.night.feed import Feed
from casino.night.projecting import night_messages
from games.engine.game import Json
from games.live.onlooking import OnlookerConsumer
from games.live.relay import NOT_ADMITTED
from games.live.wired import MOST_SOCKETS, WiredConsumer

_bulletins = Feed(Bulletin.current)
_nights = Feed(night_messages)


class BulletinConsumer(WiredConsumer):
    """For anyone, since those who have yet to register are in the room too."""

    told: Bulletin | None = None

    async def connect(self) -> None:
        if _bulletins.audience >= MOST_SOCKETS // 2:  # the rest are kept for those who log in
            await self.close()
            return
        await self.accept()
        _bulletins.join(self.pass_on)

    def pass_on(self, bulletin: Bulletin) -> None:
        if bulletin != self.told:
            self.told = bulletin
            self.tell({"type": "bulletin", **bulletin._asdict()})

    def hang_up(self) -> None:
        _bulletins.leave(self.pass_on)


class ProjectorConsumer(OnlookerConsumer):
    told: Json | None = None

    @property
    def token(self) -> Any:
        return self.scope["url_route"]["kwargs"]["token"]

    async def connect(self) -> None:
        # Even for a revoked link, as a refused handshake would not tell its page to go dark.
        await self.accept()
        link = Projector.objects.filter(token=self.token)
        if projector := await database_sync_to_async(link.first)():
            await self.watch(projector.table_id)
            _nights.join(self.pass_on)
        else:
            self.go_dark()

    def answer(self, fields: Json) -> None:
        super().answer(fields)
        self.told = None  # a page ignores what comes while it waits for a snapshot

    def pass_on(self, nights: dict[str, Json]) -> None:
        if (night := nights.get(self.token)) is None:
            self.go_dark()
        elif night != self.told and self.onlooker and self.onlooker.in_step.is_set():
            self.told = night
            self.tell(night)

    def go_dark(self) -> None:
        self.hang_up()
        self.tell({"type": "dismissed"})
        self.wire.close(NOT_ADMITTED)

    def hang_up(self) -> None:
        super().hang_up()
        _nights.leave(self.pass_on)
