"""Pages take turns, so that a crowd at the door cannot make the tables stutter.

Django gives each request a thread. A hundred of them would share the interpreter, and SQLite's
write lock, equally with the writer; waiting here, they cost it nothing.
"""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from casino.serving.rejections import rejection

AT_ONCE = 2
LONGEST_TURN_SECONDS = 0.5  # a slow page, such as an import, goes on but lets the next one in
MOST_IN_HAND = 1000  # waiting or being drawn


def limit_concurrency(pages: Callable[..., Any]) -> Callable[..., Any]:
    turns, places = asyncio.Semaphore(AT_ONCE), asyncio.Semaphore(MOST_IN_HAND)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if places.locked():
            await _turn_away(scope, send)
            return
        async with places, asyncio.TaskGroup() as tasks, turns:
            page = tasks.create_task(pages(scope, receive, send))
            await asyncio.wait([page], timeout=LONGEST_TURN_SECONDS)

    return application


def with_own_lane(paths: frozenset[str], pages: Callable[..., Any]) -> Callable[..., Any]:
    """These paths take turns only with each other."""
    own, common = limit_concurrency(pages), limit_concurrency(pages)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        await (own if scope["path"] in paths else common)(scope, receive, send)

    return application


async def _turn_away(scope: Any, send: Any) -> None:
    status = HTTPStatus.SERVICE_UNAVAILABLE
    headers, page = rejection(status, scope["headers"])
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": page})
