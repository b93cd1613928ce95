"""Walks past the open sockets: shows out who may not stay, and keeps the others' places."""

import asyncio
import itertools
import logging
import time
from collections.abc import Callable, Collection
from datetime import timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from accounts import badges, door
from accounts.badges import Badge
from accounts.models import DoorPolicy
from accounts.plain_sql import AWAY
from cashier.ledger import read_accounts
from cashier.models import Account, chips_of
from games.live import payloads
from games.live.jobs import Attend, Job, guest_of
from games.live.messages import encode
from games.live.quotas import Quotas
from games.live.relay import NOT_ADMITTED, Mail, Relay, Socket
from games.live.seats import ATTENTION

logger = logging.getLogger(__name__)

WALK_SECONDS = 2
# Long enough for commands already on their way to get their refusal.
DISMISSAL_SECONDS = 1


class Usher:
    def __init__(self, relay: Relay, quotas: Quotas, submit: Callable[[Job], None]) -> None:
        self._relay, self._quotas, self._submit = relay, quotas, submit

    async def walk_forever(self) -> None:
        """The slow poll, for what no signal told this process."""
        for walk in itertools.count(1):
            await asyncio.sleep(WALK_SECONDS)
            self._quotas.forget_the_rested()
            if not self._relay.of_player:
                continue
            try:
                await self.check_on(list(self._relay.of_player))
                policy = await database_sync_to_async(DoorPolicy.current)()
                self._quotas.commands_per_second = policy.commands_per_second
                if walk % 2 == 0:
                    self._attend_seats()
                if walk % 10 == 0 and (player_ids := list(self._relay.of_player)):
                    await database_sync_to_async(door.mark_seen)(player_ids)
            except AWAY:
                continue  # the writer reports it
            except Exception:
                logger.exception("The usher cannot check the sockets")

    async def check_on(self, player_ids: Collection[int]) -> None:
        sockets = [socket for pk in player_ids for socket in self._relay.sockets_of(pk)]
        if not sockets:
            return
        admitted, accounts = await _standing({socket.badge for socket in sockets})
        for socket in sockets:
            chips = accounts[chips_of(socket.badge.player_id)]
            if socket.badge not in admitted:
                self._dismiss(socket)
            elif chips.version > socket.chips_version:
                Mail().add_balance([socket], payloads.balance(chips)).send()

    def _dismiss(self, socket: Socket) -> None:
        if not socket.is_gone:
            self._relay.remove(socket)
            Mail().add([socket], encode({"type": "dismissed"})).send()
            loop = asyncio.get_running_loop()
            loop.call_later(DISMISSAL_SECONDS, socket.outlet.close, NOT_ADMITTED)

    def _attend_seats(self) -> None:
        now, steady_now = timezone.now(), time.monotonic()
        for table_id, sockets in self._relay.at_table.items():
            until = {}
            for socket in sorted(sockets, key=lambda socket: socket.heard_at):
                silence = timedelta(seconds=steady_now - socket.heard_at)
                if silence < ATTENTION:
                    until[guest_of(socket)] = now - silence + ATTENTION
            if until:
                self._submit(Attend(table_id, until))


@database_sync_to_async
def _standing(wearing: set[Badge]) -> tuple[Collection[Badge], dict[str, Account]]:
    return badges.admitted(wearing), read_accounts(chips_of(badge.player_id) for badge in wearing)
