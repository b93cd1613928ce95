"""Whether an open socket may still act: Channels loads its user only once, when it connects."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player


class Badge(NamedTuple):
    """A player and the login under which their socket opened."""

    player_id: int
    nickname: str
    session_key: str
    password_hash: str  # a new password ends the logins made with the old one

    def __repr__(self) -> str:
        return f"Badge({self.player_id})"

    @classmethod
    def of(cls, player: Player, session_key: str) -> "Badge":
        return cls(player.pk, player.nickname, session_key, player.user.password)


class Visit(NamedTuple):
    started_at: datetime
    remind_at: datetime


def admitted(badges: Collection[Badge]) -> dict[Badge, Visit]:
    """Those whose player is still logged in, inside and not excluded."""
    if not badges:
        return {}
    players = Player.objects.admitted().filter(pk__in={badge.player_id for badge in badges})
    columns = players.values_list("pk", "user__password", "visit_started_at", "remind_at")
    visits = {(pk, password): Visit(*times) for pk, password, *times in columns}
    sessions = Session.objects.filter(
        pk__in={badge.session_key for badge in badges}, expire_date__gt=timezone.now()
    )
    logged_in = set(sessions.values_list("pk", flat=True))
    return {
        badge: visit
        for badge in badges
        if badge.session_key in logged_in
        and (visit := visits.get((badge.player_id, badge.password_hash)))
    }
