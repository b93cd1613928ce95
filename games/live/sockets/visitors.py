"""Who is logged in at a socket that only listens."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.conf import settings

from accounts.socket_auth import users_in
from games.access import night_of
from games.live.sockets.look_ups import LookUps


class Visitor(NamedTuple):
    user_id: int
    player_id: int | None  # None for staff who do not play
    night_id: int | None


async def visitor_at(scope: Any) -> Visitor | None:
    session_key = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
    return await _visitors.find(session_key) if session_key.isalnum() else None


def _look_up(session_keys: Collection[str]) -> dict[str, Visitor]:
    visitors = {}
    for key, user in users_in(session_keys).items():
        player = getattr(user, "player", None)
        visitors[key] = Visitor(user.pk, player and player.pk, player and night_of(player))
    return visitors


_visitors = LookUps(_look_up)
