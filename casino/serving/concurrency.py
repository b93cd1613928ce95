"""Pages take turns, so that a crowd at the door cannot make the tables stutter.

Each is drawn on a thread. A hundred of them would share the interpreter, and SQLite's write lock,
equally with the writer; waiting here, they cost it nothing. Even two only interrupt each other.
"""

import asyncio
from collections.abc import Callable
from functools import cache
from http import HTTPStatus
from typing import Any

from casino.serving.rejections import rejection
from core import page_line

AT_ONCE = 1
LONGEST_TURN_SECONDS = 0.2  # a slow page, such as an import, goes on but lets the next one in
FORMS_PATIENCE = 3  # times that. More forms at once would only wait for each other.
MOST_IN_HAND = 2000  # waiting or being drawn


def limit_concurrency(pages: Callable[..., Any]) -> Callable[..., Any]:
    """Forms have turns of their own. Waiting for the write lock, they would hold up the rest."""
    to_read, to_write = asyncio.Semaphore(AT_ONCE), asyncio.Semaphore(AT_ONCE)
    places = asyncio.Semaphore(MOST_IN_HAND)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if places.locked():
            await _turn_away(scope, send)
            return
        async with places:
            turns, patience = (
                (to_write, FORMS_PATIENCE) if scope["method"] == "POST" else (to_read, 1)
            )
            with page_line.in_line():
                await turns.acquire()
            end_turn = cache(turns.release)  # so only once
            timer = asyncio.get_running_loop().call_later(patience * LONGEST_TURN_SECONDS, end_turn)
            try:
                await pages(scope, receive, send)
            finally:
                timer.cancel()
                end_turn()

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
