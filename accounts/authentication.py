"""Who a session's user is. Every page and socket asks, so they come with their player."""

from collections.abc import Collection, Mapping
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth import middleware
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from accounts.models import User
from core.sql import Prepared


@Prepared
def _active(ids: Collection[int]) -> QuerySet[User]:
    return User.objects.filter(pk__in=ids, is_active=True).select_related("player")


def users_of(sessions: Mapping[str, Any]) -> dict[str, User]:
    """By the key of each session that has one: `django.contrib.auth.get_user`, for many at once."""
    ids = {int(each[auth.SESSION_KEY]) for each in sessions.values() if auth.SESSION_KEY in each}
    users = {str(user.pk): user for user in _active.objects(ids=ids)}
    return {
        key: user
        for key, fields in sessions.items()
        if (user := users.get(fields.get(auth.SESSION_KEY)))
        and fields.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS
        and constant_time_compare(
            fields.get(auth.HASH_SESSION_KEY, ""), user.get_session_auth_hash()
        )
    }


class AuthenticationMiddleware(middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        def user() -> Any:
            """A login that no longer holds is left to Django, which ends it."""
            return users_of({"": request.session}).get("") or middleware.get_user(request)

        super().process_request(request)
        request.user = SimpleLazyObject(user)  # type: ignore[assignment]
