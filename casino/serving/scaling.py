"""What several workers need, checked before anything is started."""

import sys

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from casino.config.environment import POOL_SIZE
from core.refusals import Refusal, gettext_noop
from games.live.pubsub import redis_at

MOST_WORKERS = 64


def check_workers(count: int) -> None:
    if count not in range(1, MOST_WORKERS + 1):
        message = gettext_noop("--workers is a number from 1 to %(most)s.")
        raise Refusal("workers", message, most=MOST_WORKERS)
    if count == 1:
        return
    needs = {
        "CASINO_DATABASE_URL": connection.vendor == "postgresql",
        "CASINO_REDIS_URL": settings.REDIS_URL,
    }
    if missing := [name for name, is_met in needs.items() if not is_met]:
        message = gettext_noop(
            "More than one worker needs PostgreSQL, to share the tables, and Redis, to hear of "
            "each other's play. Set %(variables)s."
        )
        raise Refusal("workers", message, variables=", ".join(missing))
    if sys.platform != "linux":
        message = gettext_noop("More than one worker needs Linux, to share the port among them.")
        raise Refusal("workers", message)


def connections_warning(count: int) -> str | None:
    if connection.vendor != "postgresql":
        return None
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int"
        )
        (allowed,) = cursor.fetchone()
    if (needed := count * POOL_SIZE) <= allowed:
        return None
    message = gettext(
        "When busy, the casino may need %(needed)s connections, and PostgreSQL allows %(allowed)s. "
        "Raise its max_connections, or run fewer workers."
    )
    return message % {"needed": needed, "allowed": allowed}


def check_redis() -> None:
    """Play outlasts Redis, but one that is not there at the start is most likely a mistake."""
    if not settings.REDIS_URL:
        return
    from redis import RedisError  # an extra

    try:
        with redis_at(settings.REDIS_URL) as client:
            client.ping()
    except RedisError as error:
        message = gettext_noop("The Redis of CASINO_REDIS_URL cannot be used: %(cause)s")
        raise Refusal("redis", message, cause=error) from None


def pubsub_channel() -> str:
    """The same on all of a casino's machines. Redis shares channels among its database numbers."""
    # The salt stays, so that workers of different releases hear each other.
    name = salted_hmac("casino.bell", str(connection.settings_dict["NAME"]), algorithm="sha256")
    return f"casino:{name.hexdigest()[:16]}"
