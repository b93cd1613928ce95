"""Django's sessions in the database, read with a query that is compiled once."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from core.sql import Prepared


@Prepared
def unexpired(keys: list[str], now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=keys, expire_date__gt=now)


class SessionStore(db.SessionStore):  # stored sessions are signed with this very name
    def _get_session_from_db(self) -> Session | None:
        if not (found := unexpired.first(keys=[self.session_key], now=timezone.now())):
            self._session_key = None
        return found
