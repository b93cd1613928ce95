"""What a bot does next. It knows only what a snapshot shows to any player."""

import secrets
from uuid import uuid4

from casino.demo.people import is_bot
from core.money import parse_amount
from games.engine.cash import FEWEST_PLAYERS
from games.engine.chance import SECRET_BYTES, Chance
from games.engine.commands import Command
from games.engine.game import BETTING, Json, Style
from games.engine.random_plays import own_turn, random_command
from games.live.protocol.reading import read_command
from games.models import Table


def next_move(table: Table, seen: Json, usual_stake: int) -> Command | None:
    if table.is_cash:
        if _should_make_room(seen):
            return command(table, seen, type="leave")
        if _stays_away(seen):
            return None
    elif _would_take_the_last_seat(table, seen):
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


def _should_make_room(seen: Json) -> bool:
    """At a full cash table one bot does, the one in the highest seat."""
    staying = [seat for seat in seen["seats"]["players"] if not seat["leaving"]]
    bots = {seat["seat"]: seat["player"] for seat in staying if is_bot(seat["player"])}
    if not bots or bots[max(bots)] != seen["you"]["player"]:
        return False
    return not _has_room_beside(seen, [each for each in staying if each["seat"] != max(bots)])


def _stays_away(seen: Json) -> bool:
    """One that is leaving only plays its hand out."""
    if seen["you"]["seated"]:
        return seen["you"]["leaving"] and not own_turn(seen)
    return not _has_room_beside(seen, seen["seats"]["players"])


def _has_room_beside(seen: Json, others: list[Json]) -> bool:
    """The last seat is kept for a person, unless one would have nobody to play."""
    is_needed = len(others) < FEWEST_PLAYERS and not all(is_bot(each["player"]) for each in others)
    return is_needed or len(others) + 1 < seen["settings"]["seats"]
