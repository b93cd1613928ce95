"""Read what a client sends: a table's command, one of its game's, or one of the `remarks`."""

import re
from collections.abc import Mapping

from core.refusals import Refusal, gettext_noop, quoted
from games.engine.commands import TOKEN_PATTERN, Command
from games.engine.game import AnyGame, Json
from games.engine.records import read_object
from games.live.protocol.remarks import REMARKS

LONGEST_MESSAGE = 16_000
DEEPEST_MESSAGE = 8  # a list of bets is 3 deep

PING, SYNC = REQUESTS = ("ping", "sync")  # they change nothing, so they need no id


def read_fields(text: str | None) -> Json:
    if text is None:
        raise Refusal("invalid_message", gettext_noop("Send JSON as text, not in a binary frame."))
    if len(text) > LONGEST_MESSAGE:
        message = gettext_noop("A message may have at most %(most)s characters.")
        raise Refusal("invalid_message", message, most=LONGEST_MESSAGE)
    fields = read_object(text)
    if text.count("{") + text.count("[") > DEEPEST_MESSAGE and _depth(fields) > DEEPEST_MESSAGE:
        message = gettext_noop("A message may be nested at most %(most)s deep.")
        raise Refusal("invalid_message", message, most=DEEPEST_MESSAGE)
    return fields


def _depth(value: object) -> int:
    """The JSON reader has already refused what is too deep to walk."""
    if isinstance(value, dict):
        value = list(value.values())
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list) else 0


def commands_of(game: AnyGame) -> Mapping[str, type[Command]]:
    return {**game.table_commands, **game.commands, **REMARKS}


def read_command(fields: Json, game: AnyGame) -> Command:
    known, kind = commands_of(game), fields.get("type")
    if not isinstance(kind, str) or kind not in known:
        message = gettext_noop("“type” must be one of %(known)s at this table, not %(kind)s.")
        raise Refusal("invalid_message", message, known=", ".join(known), kind=quoted(kind or ""))
    return known[kind].read(fields)


def id_in(fields: Json) -> str | None:
    found = fields.get("id")
    return found if isinstance(found, str) and re.fullmatch(TOKEN_PATTERN, found) else None
