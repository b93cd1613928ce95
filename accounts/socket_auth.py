"""Whether an open socket may still act: Channels loads its user only once, when it connects."""

from collections.abc import Collection
from datetime import date, datetime
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.db.models import Case, QuerySet, When
from django.utils import timezone

from accounts.authentication import users_of
from accounts.models import Player, User
from accounts.sessions import unexpired
from core.sql import Prepared, placeholder


class SocketLogin(NamedTuple):
    """A player and the login under which their socket opened."""

    player_id: int
    nickname: str
    session_key: str
    password_hash: str  # a new password ends the logins made with the old one

    def __repr__(self) -> str:
        return f"SocketLogin({self.player_id})"

    @classmethod
    def of(cls, player: Player, session_key: str) -> "SocketLogin":
        return cls(player.pk, player.nickname, session_key, player.user.password)


def logged_in(session_keys: Collection[str]) -> dict[str, Player]:
    return {
        key: player
        for key, user in users_in(session_keys).items()
        if (player := getattr(user, "player", None))
    }


def users_in(session_keys: Collection[str]) -> dict[str, User]:
    sessions = unexpired.objects(keys=session_keys, now=timezone.now())
    return users_of({session.pk: session.get_decoded() for session in sessions})


def admitted(
    logins: Collection[SocketLogin], now: datetime | None = None
) -> dict[SocketLogin, bool]:
    """Those whose player is still logged in, inside and not excluded, and if a reminder is due."""
    if not logins:
        return {}
    now, ids = now or timezone.now(), {login.player_id for login in logins}
    players = _admitted.rows(ids=ids, now=now, today=timezone.localdate(now))
    reminders = {(pk, password): is_due == 1 for pk, password, is_due in players}
    sessions = _UNEXPIRED.rows(keys={login.session_key for login in logins}, now=now)
    keys = {key for (key,) in sessions}
    return {
        login: reminders[whose]
        for login in logins
        if login.session_key in keys
        and (whose := (login.player_id, login.password_hash)) in reminders
    }


_UNEXPIRED = Prepared(
    lambda: Session.objects.filter(
        pk__in=placeholder("keys"), expire_date__gt=placeholder("now")
    ).values_list("pk")
)


@Prepared
def _admitted(ids: set[int], now: datetime, today: date) -> QuerySet[Player, Any]:
    is_due = Case(When(remind_at__lte=now, then=1))  # a time is slow to read
    players = Player.objects.admitted(today).filter(pk__in=ids)
    return players.values_list("pk", "user__password", is_due)
