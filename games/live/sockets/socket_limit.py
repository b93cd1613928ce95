"""Turns away the sockets for which this process has no room."""

import logging
import math
import time
from collections.abc import Callable
from typing import Any

from core.connection_limit import connection_limit
from core.refusals import Refusal, gettext_noop
from games.live.sockets.base import BaseConsumer
from games.live.sockets.relay import TOO_MANY

logger = logging.getLogger(__name__)

WARN_EVERY_SECONDS = 60


def within_socket_limit(inner: Callable[..., Any]) -> Callable[..., Any]:
    count, warned_at = 0, -math.inf

    async def application(scope: Any, receive: Any, send: Any) -> None:
        nonlocal count, warned_at
        if count >= connection_limit().sockets:
            if time.monotonic() - warned_at > WARN_EVERY_SECONDS:
                warned_at = time.monotonic()
                logger.warning("The casino is full: it has room for %s open pages here", count)
            await NoRoomConsumer()(scope, receive, send)
            return
        count += 1
        try:
            await inner(scope, receive, send)
        finally:
            count -= 1

    return application


class NoRoomConsumer(BaseConsumer):
    async def connect(self) -> None:
        await turn_away(self)


async def turn_away(consumer: BaseConsumer) -> None:
    """A page is let in to be told why, since a refused handshake has no words."""
    if consumer.is_of_a_page:
        await consumer.accept()
        consumer.refuse(None, _no_room())
        consumer.transport.close(TOO_MANY)
    else:
        await consumer.close()


def _no_room() -> Refusal:
    return Refusal("rate_limited", gettext_noop("Casino full. Waiting for room…"))
