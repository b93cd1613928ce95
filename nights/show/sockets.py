"""The show's sockets: its own, and one for the felt that it has on the wall."""

from typing import Any, ClassVar

from channels.db import database_sync_to_async
from django.utils import timezone

from games.live.protocol.messages import milliseconds
from games.live.protocol.parts import ProgrammePart
from games.live.sockets.base import BaseConsumer
from games.live.sockets.relay import NOT_ADMITTED
from games.live.sockets.spectator import SpectatorConsumer
from nights.poller import Poller
from nights.show.felts import felt_at
from nights.show.programme import programmes_for


class ScreenConsumer(BaseConsumer):
    """Lasts as long as its link. One reading a second serves all, of the nights being watched."""

    tokens: ClassVar[dict["ScreenConsumer", str]] = {}

    @property
    def route(self) -> Any:
        return self.scope["url_route"]["kwargs"]

    def follow_the_night(self) -> None:
        self.tokens[self] = self.route["token"]
        _programmes.join(self._check_link)

    def pass_on(self, programme: ProgrammePart) -> None:
        """Called once a second."""

    def _check_link(self, programmes: dict[str, ProgrammePart]) -> None:
        if programme := programmes.get(self.route["token"]):
            self.pass_on(programme)
        else:
            self.go_dark()

    def go_dark(self) -> None:
        self.hang_up()
        self.tell({"type": "dismissed"})
        self.transport.close(NOT_ADMITTED)

    def hang_up(self) -> None:
        super().hang_up()
        self.tokens.pop(self, None)
        _programmes.leave(self._check_link)


class ShowConsumer(ScreenConsumer):
    told: ProgrammePart | None = None

    async def connect(self) -> None:
        await self.accept()  # even a revoked link, or its page would not know to go dark
        self.follow_the_night()

    def pass_on(self, programme: ProgrammePart) -> None:
        if programme != self.told:
            self.told = programme
            self.tell({"type": "show", "now": milliseconds(timezone.now()), **programme})


class FeltConsumer(ScreenConsumer, SpectatorConsumer):
    async def connect(self) -> None:
        await self.accept()
        if table := await database_sync_to_async(felt_at)(**self.route):
            await self.spectate(table.pk)
            self.follow_the_night()
        else:
            self.go_dark()


# The copy is made in one step, since the reading is on another thread than the sockets.
_programmes = Poller(lambda: programmes_for({*ScreenConsumer.tokens.copy().values()}))
