"""What one player may ask of this process: so many sockets, and so many commands a second."""

import time
from decimal import Decimal

from core.refusals import Refusal, gettext_noop
from games.live.dealing.seats import ATTENTION
from games.live.sockets.relay import TOO_MANY, Socket

MOST_SOCKETS_EACH = 8
BURST_SECONDS = 10  # of commands may come at once: clearing a full cloth withdraws each bet


def too_many_pages() -> Refusal:
    message = gettext_noop("You have %(most)s pages open already. Close one to use this one.")
    return Refusal("rate_limited", message, most=MOST_SOCKETS_EACH)


class RateLimits:
    def __init__(self) -> None:
        self.commands_per_second = 1  # the house's setting, once a socket has brought it
        self._sockets: dict[int, list[Socket]] = {}
        # When each player's commands so far would have ended, had they come at the steady pace.
        self._paid_up_at: dict[int, float] = {}

    def open(self, socket: Socket) -> None:
        """A silent socket makes way: a phone that slept leaves some that only look open."""
        sockets = self._sockets.setdefault(socket.login.player_id, [])
        if len(sockets) >= MOST_SOCKETS_EACH:
            quietest = min(sockets, key=lambda other: other.heard_at)
            if time.monotonic() - quietest.heard_at < ATTENTION.total_seconds():
                raise too_many_pages()
            sockets.remove(quietest)
            quietest.outlet.close(TOO_MANY)
        sockets.append(socket)

    def close(self, socket: Socket) -> None:
        player_id = socket.login.player_id
        if others := [other for other in self._sockets.pop(player_id, ()) if other is not socket]:
            self._sockets[player_id] = others

    def count_command(self, player_id: int) -> None:
        now, pace = time.monotonic(), self.commands_per_second
        paid_up_at = max(self._paid_up_at.get(player_id, now), now) + 1 / pace
        if paid_up_at - now > BURST_SECONDS:
            message = gettext_noop("Not so fast: a player may send %(most)s commands a second.")
            raise Refusal("rate_limited", message, most=pace, retry_after=Decimal(1))
        self._paid_up_at[player_id] = paid_up_at

    def forget_the_rested(self) -> None:
        now = time.monotonic()
        self._paid_up_at = {pk: moment for pk, moment in self._paid_up_at.items() if moment > now}
