"""Checks the open sockets again: closes those who may not stay, and keeps the others' seats."""

import asyncio
import itertools
import logging
import time
from collections.abc import AsyncIterator, Callable, Collection
from datetime import timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from accounts import door, socket_auth
from accounts.models import DoorPolicy
from accounts.socket_auth import SocketLogin
from cashier.ledger import read_accounts
from cashier.models import Account
from core.sql import DATABASE_DOWN
from games.live.dealing.seats import ATTENTION
from games.live.protocol import payloads
from games.live.protocol.messages import encode
from games.live.sockets.rate_limits import RateLimits
from games.live.sockets.relay import NOT_ADMITTED, Outbox, Relay, Socket
from games.live.writer.jobs import Attend, Job, guest_of

logger = logging.getLogger(__name__)

PASS_SECONDS = 2
STEP_SECONDS, PLAYERS_IN_A_STEP, TABLES_IN_A_STEP = 0.03, 200, 10
# Long enough for commands already on their way to get their refusal.
DISMISSAL_SECONDS = 1


class Revalidator:
    def __init__(
        self, relay: Relay, rate_limits: RateLimits, submit: Callable[[Job], None]
    ) -> None:
        self._relay, self._rate_limits, self._submit = relay, rate_limits, submit

    async def run_forever(self) -> None:
        """The slow poll, for what no signal told this process."""
        pause: float = PASS_SECONDS
        for number in itertools.count(1):
            await asyncio.sleep(pause)
            started = time.monotonic()
            self._rate_limits.forget_the_rested()
            try:
                await self._make_pass(number)
            except DATABASE_DOWN:
                pass  # the writer reports it
            except Exception:
                logger.exception("The sockets cannot be checked")
            pause = max(STEP_SECONDS, PASS_SECONDS - (time.monotonic() - started))

    async def _make_pass(self, number: int) -> None:
        """In steps, so that no command has to wait for the whole of it."""
        if not (player_ids := list(self._relay.of_player)):
            return
        policy = await database_sync_to_async(DoorPolicy.current)()
        self._rate_limits.commands_per_second = policy.commands_per_second
        async for some in _in_steps(player_ids, PLAYERS_IN_A_STEP):
            await self.check_on(some)
        every_other = [pk for pk in self._relay.at_table if pk % 2 == number % 2]
        async for some in _in_steps(every_other, TABLES_IN_A_STEP):
            self._attend_seats(some)
        if number % 10 == 0:
            await database_sync_to_async(door.mark_seen)(player_ids)

    async def check_on(self, player_ids: Collection[int]) -> None:
        sockets = [socket for pk in player_ids for socket in self._relay.sockets_of(pk)]
        if not sockets:
            return
        shown = {socket: self._relay.chips_shown_on(socket) for socket in sockets}
        admitted, accounts = await _standing({socket.login for socket in sockets}, shown.values())
        for socket in sockets:
            chips = accounts[shown[socket]]
            if socket.login not in admitted:
                self._dismiss(socket)
            elif chips.version > socket.chips_version:
                Outbox().add_balance([socket], payloads.balance(chips)).send()

    def _dismiss(self, socket: Socket) -> None:
        if not socket.is_gone:
            self._relay.remove(socket)
            Outbox().add([socket], encode({"type": "dismissed"})).send()
            loop = asyncio.get_running_loop()
            loop.call_later(DISMISSAL_SECONDS, socket.outlet.close, NOT_ADMITTED)

    def _attend_seats(self, table_ids: list[int]) -> None:
        now, steady_now = timezone.now(), time.monotonic()
        for table_id in table_ids:
            sockets, until = self._relay.at_table[table_id], {}
            for socket in sorted(sockets, key=lambda socket: socket.heard_at):
                silence = timedelta(seconds=steady_now - socket.heard_at)
                if silence < ATTENTION:
                    until[guest_of(socket)] = now - silence + ATTENTION
            if until:
                self._submit(Attend(table_id, until))


async def _in_steps(ids: list[int], size: int) -> AsyncIterator[list[int]]:
    for first in range(0, len(ids), size):
        await asyncio.sleep(STEP_SECONDS if first else 0)
        yield ids[first : first + size]


@database_sync_to_async
def _standing(
    logins: set[SocketLogin], accounts: Collection[str]
) -> tuple[Collection[SocketLogin], dict[str, Account]]:
    return socket_auth.admitted(logins), read_accounts(accounts)
