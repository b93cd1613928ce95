"""Whether an open socket may still act: Channels loads its user only once, when it connects."""

from collections.abc import Collection
from datetime import date, datetime
from functools import lru_cache
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Player
from core.sql import Prepared, blank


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


def logged_in(session_keys: Collection[str]) -> dict[str, Player]:
    """Who is logged in under each session: `django.contrib.auth.get_user`, for many at once."""
    sessions = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    logins = {session.pk: session.get_decoded() for session in sessions}
    user_ids = {login[SESSION_KEY] for login in logins.values() if SESSION_KEY in login}
    players = Player.objects.filter(user__in=user_ids, user__is_active=True).select_related("user")
    by_user = {str(player.user_id): player for player in players}
    return {
        key: player
        for key, login in logins.items()
        if (player := by_user.get(login.get(SESSION_KEY, "")))
        and login.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
        and constant_time_compare(
            login.get(HASH_SESSION_KEY, ""), player.user.get_session_auth_hash()
        )
    }


def admitted(badges: Collection[Badge]) -> dict[Badge, datetime]:
    """Those whose player is still logged in, inside and not excluded, and their next reminder."""
    if not badges:
        return {}
    players = _admitted_on(timezone.localdate()).rows(ids={badge.player_id for badge in badges})
    reminders = {(pk, password): remind_at for pk, password, remind_at in players}
    sessions = _UNEXPIRED.rows(keys={badge.session_key for badge in badges}, now=timezone.now())
    keys = {key for (key,) in sessions}
    return {
        badge: remind_at
        for badge in badges
        if badge.session_key in keys
        and (remind_at := reminders.get((badge.player_id, badge.password_hash)))
    }


_UNEXPIRED = Prepared(
    lambda: Session.objects.filter(pk__in=blank("keys"), expire_date__gt=blank("now")).values_list(
        "pk"
    )
)


@lru_cache(maxsize=1)  # the query holds today's date, by which exclusions end
def _admitted_on(today: date) -> Prepared[Player]:
    players = Player.objects.admitted().filter(pk__in=blank("ids"))
    return Prepared(lambda: players.values_list("pk", "user__password", "remind_at"))
