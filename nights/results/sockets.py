"""The socket of a night's results. All who watch a night share one reading of it a second."""

from functools import cache
from typing import cast
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from django.utils import translation

from games.live.protocol.parts import ResultsPart
from games.live.sockets.relay import NOT_ADMITTED
from nights.models import Night
from nights.poller import Poller
from nights.results.board import ResultsBoard, board_of
from nights.sockets import PublicConsumer


@cache
def _boards_of(night_id: int) -> Poller[ResultsBoard]:
    return Poller(lambda: board_of.afresh(cast(Night, Night.with_id(night_id))), can_wait=True)


class ResultsConsumer(PublicConsumer):
    """A guest is told their own place too."""

    boards: Poller[ResultsBoard] | None = None
    board: ResultsBoard | None = None
    told: ResultsPart | None = None

    async def welcome(self) -> None:
        slug = self.scope["url_route"]["kwargs"]["slug"]
        night = await database_sync_to_async(Night.with_slug)(slug)
        self.player_id = await self.find_player()
        self.part = dict(parse_qsl(self.scope["query_string"].decode())).get("part")
        await self.accept()
        if night:
            self.boards = _boards_of(night.pk)
            self.boards.join(self.pass_on)
        else:
            self.tell({"type": "dismissed"})
            self.transport.close(NOT_ADMITTED)

    def pass_on(self, board: ResultsBoard) -> None:
        if board == self.board:
            return
        self.board = board
        with translation.override(self.language):
            seen = board.seen_by(self.player_id, self.part)
        if seen != self.told:  # most results change nothing on the later pages
            self.told = seen
            self.tell({"type": "results", **seen})

    def hang_up(self) -> None:
        super().hang_up()
        if self.boards:
            self.boards.leave(self.pass_on)
