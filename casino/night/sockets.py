"""The bulletin's socket, which every page holds, the standings' and the projector's."""

from typing import Any

from channels.db import database_sync_to_async
from django.utils import translation

from accounts.models import Player
from casino.models import Projector
from casino.night.board import Board
from casino.night.bulletin import Bulletin
from casino.night.feed import Feed
from casino.night.projecting import night_messages
from games.engine.game import Json
from games.live.onlooking import OnlookerConsumer
from games.live.relay import NOT_ADMITTED
from games.live.wired import MOST_SOCKETS, WiredConsumer

_bulletins = Feed(Bulletin.current)
_boards = Feed(Board.current)
_nights = Feed(night_messages)


def _is_crowded() -> bool:
    """Half of all sockets are kept for those who log in."""
    return _bulletins.audience + _boards.audience >= MOST_SOCKETS // 2


class BulletinConsumer(WiredConsumer):
    """For anyone, since those who have yet to register are in the room too."""

    told: Bulletin | None = None

    async def connect(self) -> None:
        if _is_crowded():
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


class StandingsConsumer(WiredConsumer):
    """For anyone. A player is told their own place too."""

    player_id: int | None = None
    told: Board | None = None

    async def connect(self) -> None:
        if _is_crowded():
            await self.close()
            return
        if (user := self.scope["user"]) and user.is_authenticated:
            own = Player.objects.filter(user=user.pk).values_list("pk", flat=True)
            self.player_id = await database_sync_to_async(own.first)()
        await self.accept()
        _boards.join(self.pass_on)

    def pass_on(self, board: Board) -> None:
        if board != self.told:
            self.told = board
            with translation.override(self.language):
                self.tell({"type": "standings", **board.seen_by(self.player_id)})

    def hang_up(self) -> None:
        _boards.leave(self.pass_on)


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
