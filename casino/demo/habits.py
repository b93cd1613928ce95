"""What a bot does next. It knows only what a snapshot shows to any player."""

import secrets
from uuid import uuid4

from core.money import parse_amount
from games.engine.chance import SECRET_BYTES, Chance
from games.engine.commands import Command
from games.engine.game import BETTING, Json, Style
from games.engine.random_plays import random_command
from games.live.protocol.reading import read_command
from games.models import Table


def next_move(table: Table, seen: Json, usual_stake: int) -> Command | None:
    if _would_take_the_last_seat(table, seen):
        return command(table, seen, type="leave") if seen["you"]["seated"] else None
    whim = Chance(secrets.token_bytes(SECRET_BYTES), table.slug, [])
    fields = random_command(table.rules, seen, Style(usual_stake, is_sensible=True), whim)
    return command(table, seen, **fields) if fields else None


def command(table: Table, seen: Json, **fields: object) -> Command:
    """Read just as a socket's would be."""
    return read_command({"id": uuid4().hex, "round": seen["round"], **fields}, table.rules)


def _would_take_the_last_seat(table: Table, seen: Json) -> bool:
    """It is kept for a person."""
    you, seats = seen["you"], table.rules.seats
    if seats is None or seen["phase"] != BETTING or parse_amount(you["staked"], allow_zero=True):
        return False
    others: int = seen["seats"]["count"] - you["seated"]
    return others >= seats - 1
