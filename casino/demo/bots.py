"""The bots that play while the demo runs, each as a task on the server's event loop."""

import asyncio
import itertools
import logging
import random
from collections.abc import Iterator
from contextlib import closing, suppress

from channels.db import database_sync_to_async

from accounts import door, protection, socket_auth
from accounts.entry_checks import obstacle_to_entering
from accounts.models import DoorPolicy
from casino.demo import habits, people
from casino.demo.bot_socket import BotSocket
from casino.demo.tables import tables_for_bots
from core.refusals import Refusal
from games.engine.commands import Command
from games.engine.game import BETTING, Json
from games.models import Table

logger = logging.getLogger(__name__)

# By table: each bot's name and usual stake. The machine is the fair one, which never stops.
COMPANY = {
    "wheel": {"Ada": 1_00, "Bruno": 5_00, "Cleo": 2_00, "Dario": 1_00},
    "twenty-one": {"Elsa": 1_00, "Felix": 5_00, "Gala": 2_00},
    "punto-banco": {"Julia": 1_00, "Karim": 2_00},
    "dice": {"Leo": 1_00, "Mara": 2_00, "Noa": 1_00},
    "card-room": {"Otto": 1_00, "Petra": 1_00, "Ravi": 1_00},
    "harvest": {"Hugo": 1_00, "Iris": 1_00},
}
# For each game that has no table above, in turn. A name that comes round again gets a number.
RESERVES = ("Lara", "Nico", "Olga", "Pau", "Rita", "Teo", "Uma", "Xavi", "Yara", "Zeno")
RESERVES_STAKES = (1_00, 2_00)
BUY_IN = 100_00
THINKING_SECONDS = (0.6, 1.6)
GLANCE_SECONDS = 5  # as often as a page pings, so that the seat never counts as quiet
RETURN_SECONDS = 20  # after being shown out


class Bot:
    def __init__(self, name: str, table: Table, usual_stake: int) -> None:
        self.table, self.usual_stake = table, usual_stake
        self.player = people.new_bot(name)
        self.login = people.log_in(self.player)
        people.buy(self.player, BUY_IN)

    async def play_forever(self) -> None:
        while True:
            try:
                with suppress(ConnectionError, Refusal):  # staff can do to a bot as to anyone
                    await self._visit()
            except Exception:
                logger.exception("%s has stopped playing, and will come back", self.player)
            await asyncio.sleep(RETURN_SECONDS)

    async def _visit(self) -> None:
        if not await database_sync_to_async(self._come_in)():
            return
        with closing(BotSocket(self.login, self.table.pk)) as line:
            while True:
                await asyncio.sleep(random.uniform(*THINKING_SECONDS))
                await self._play_on(line)

    def _come_in(self) -> bool:
        if not obstacle_to_entering(self.player, DoorPolicy.current()):  # spares the door log
            door.enter(self.player)
        return bool(socket_auth.admitted([self.login]))

    async def _play_on(self, line: BotSocket) -> None:
        seen = await line.look()
        if "insufficient_chips" in line.errors:
            await database_sync_to_async(people.buy)(self.player, BUY_IN)
        if "reminder_due" in line.errors:
            await database_sync_to_async(protection.carry_on)(self.player)
        line.errors.clear()
        for command in self._commands(seen):
            line.send(command)
        await line.wait_for_news(GLANCE_SECONDS)

    def _commands(self, seen: Json) -> list[Command]:
        move = habits.next_move(self.table, seen, self.usual_stake)
        commands = [move] if move else []
        if not (self.table.machine or self.table.is_cash) and _is_awaited(seen):
            commands.append(habits.command(self.table, seen, type="ready"))
        return commands


def hire_bots() -> list[Bot]:
    tables, reserves = tables_for_bots(), _reserves()
    company = {table: COMPANY[table.slug] for table in tables if table.slug in COMPANY}
    for table in tables:
        if all(table.game != other.game for other in company):
            company[table] = {next(reserves): stake for stake in RESERVES_STAKES}
    return [
        Bot(name, table, usual_stake)
        for table, bots in company.items()
        for name, usual_stake in bots.items()
    ]


def _reserves() -> Iterator[str]:
    yield from RESERVES
    yield from (f"{name} {number}" for number in itertools.count(2) for name in RESERVES)


def _is_awaited(seen: Json) -> bool:
    """Among themselves bots let the clock run, or an onlooker would have no time to bet."""
    seats = seen["seats"]["players"]
    has_company = any(not (people.is_bot(seat["player"]) or seat["quiet"]) for seat in seats)
    return has_company and seen["phase"] == BETTING and not seen["you"]["ready"]
