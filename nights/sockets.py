"""The night's sockets. A page holds just one, and hears the bulletin on whichever it is."""

import time
from functools import cache, partial
from typing import Any, ClassVar

from channels.db import database_sync_to_async
from django.utils import translation

from core import crowd
from core.connection_limit import connection_limit
from games.engine.game import Json
from games.live.protocol.messages import BulletinMessage, NightMessage
from games.live.sockets.base import BaseConsumer
from games.live.sockets.player import PlayerConsumer
from games.live.sockets.relay import NOT_ADMITTED
from games.live.sockets.socket_limit import turn_away
from games.live.sockets.spectator import SpectatorConsumer
from games.live.sockets.visitors import visitor_at
from nights.bulletin import Bulletin
from nights.guest.news import NightNews, is_only_a_new_place, message_from, stamped
from nights.guest.stubs import Stub
from nights.house.board import Board
from nights.house.projecting import night_messages
from nights.models import Projector
from nights.poller import Poller

PLACE_SECONDS = 5

_bulletins: Poller[NightNews | Bulletin] = Poller(Bulletin.current)
_boards = Poller(Board.current, can_wait=True)
_nights = Poller(night_messages)


@cache
def _news_of(night_id: int) -> Poller[NightNews | Bulletin]:
    return Poller(partial(NightNews.current, night_id))


class CarriesBulletin(BaseConsumer):
    """If the socket asks for it, after its own first message."""

    _bulletin: BulletinMessage | None = None
    _told_at = 0.0
    _stub: Stub | None = None

    @property
    def wants_bulletin(self) -> bool:
        return self.is_of_a_page

    async def websocket_connect(self, message: Any) -> None:
        await super().websocket_connect(message)
        if self.wants_bulletin:
            self._stub = Stub.among(self.scope.get("cookies", {}))
            self._news.join(self._pass_bulletin_on)

    @property
    def _news(self) -> Poller[NightNews | Bulletin]:
        return _news_of(self._stub.night_id) if self._stub else _bulletins

    def _pass_bulletin_on(self, news: NightNews | Bulletin) -> None:
        bulletin = message_from(news, self._stub)
        if bulletin != self._bulletin and not self._can_wait(bulletin):
            self._bulletin, self._told_at = bulletin, time.monotonic()
            self.tell(stamped(bulletin))

    def _can_wait(self, bulletin: BulletinMessage) -> bool:
        """In a crowd, nearly everyone's place changes with every result."""
        is_soon = crowd.is_present() and time.monotonic() - self._told_at < PLACE_SECONDS
        return is_soon and is_only_a_new_place(self._bulletin, bulletin)

    def hang_up(self) -> None:
        self._news.leave(self._pass_bulletin_on)
        super().hang_up()


class TablePageConsumer(CarriesBulletin, PlayerConsumer):
    pass


class PublicConsumer(CarriesBulletin):
    """For anyone, since those who have yet to register are in the room too."""

    present: ClassVar[set["PublicConsumer"]] = set()

    async def connect(self) -> None:
        if (
            len(self.present) >= connection_limit().sockets // 2
        ):  # the rest are for those who log in
            await turn_away(self)
        else:
            self.present.add(self)
            await self.welcome()

    async def welcome(self) -> None:
        await self.accept()

    async def find_player(self) -> int | None:
        """The id of whoever is logged in."""
        visitor = await visitor_at(self.scope)
        return visitor.player_id if visitor else None

    def hang_up(self) -> None:
        super().hang_up()
        self.present.discard(self)


class BulletinConsumer(PublicConsumer):
    """For a page that has no other socket."""

    wants_bulletin = True


class StandingsConsumer(PublicConsumer):
    """A player is told their own place too."""

    player_id: int | None = None
    told: Board | None = None

    async def welcome(self) -> None:
        self.player_id = await self.find_player()
        await self.accept()
        _boards.join(self.pass_on)

    def pass_on(self, board: Board) -> None:
        if board != self.told:
            self.told = board
            with translation.override(self.language):
                self.tell({"type": "standings", **board.seen_by(self.player_id)})

    def hang_up(self) -> None:
        super().hang_up()
        _boards.leave(self.pass_on)


class ProjectorConsumer(SpectatorConsumer):
    told: NightMessage | None = None

    @property
    def token(self) -> Any:
        return self.scope["url_route"]["kwargs"]["token"]

    async def connect(self) -> None:
        # Even for a revoked link, as a refused handshake would not tell its page to go dark.
        await self.accept()
        link = Projector.objects.filter(token=self.token)
        if projector := await database_sync_to_async(link.first)():
            await self.spectate(projector.table_id)
            _nights.join(self.pass_on)
        else:
            self.go_dark()

    def answer(self, fields: Json) -> None:
        super().answer(fields)
        self.told = None  # a page ignores what comes while it waits for a snapshot

    def pass_on(self, nights: dict[str, NightMessage]) -> None:
        if (night := nights.get(self.token)) is None:
            self.go_dark()
        elif night != self.told and self.spectator and self.spectator.in_step.is_set():
            self.told = night
            self.tell(night)

    def go_dark(self) -> None:
        self.hang_up()
        self.tell({"type": "dismissed"})
        self.transport.close(NOT_ADMITTED)

    def hang_up(self) -> None:
        super().hang_up()
        _nights.leave(self.pass_on)
