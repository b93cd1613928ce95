"""Pages take turns, so that a crowd at the door cannot make the tables stutter.

Django gives each request a thread. A hundred of them would share the interpreter, and SQLite's
write lock, equally with the writer; waiting here, they cost it nothing.
"""

import asyncio
from collections.abc import Callable
from typing import Any

AT_ONCE = 2
LONGEST_TURN_SECONDS = 0.5  # a slow page, such as an import, goes on but lets the next one in


def taking_turns(pages: Callable[..., Any]) -> Callable[..., Any]:
    turns = asyncio.Semaphore(AT_ONCE)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        async with asyncio.TaskGroup() as tasks, turns:
            page = tasks.create_task(pages(scope, receive, send))
            await asyncio.wait([page], timeout=LONGEST_TURN_SECONDS)

    return application
