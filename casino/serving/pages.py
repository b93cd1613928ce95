"""Draws each page in one go, on a thread that is kept.

Django's own handler starts a thread for every request, and passes it to and from the event loop
about a dozen times. Each passing waits for the interpreter.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpResponseBase

from casino.serving.concurrency import MOST_IN_HAND


class PageHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        threads = ThreadPoolExecutor(MOST_IN_HAND, "page")  # it starts one only if all are busy
        self._draw_aside = sync_to_async(self._draw, thread_sensitive=False, executor=threads)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        hanging_up = asyncio.create_task(receive())
        try:
            await asyncio.sleep(0)
            if hanging_up.done():  # while it waited for its turn
                return
            response = await self._draw_aside(scope, body)
            if response.streaming:
                await self._stream(response, send, until=hanging_up)
            else:
                await self.send_response(response, send)
        finally:
            hanging_up.cancel()
            body.close()

    def _draw(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        # Daphne takes this from a header, and pages share what they draw, addresses included.
        scope = scope | {"root_path": ""}
        request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    async def _stream(self, response: HttpResponseBase, send: Any, until: Any) -> None:
        """On a thread of its own, whose connection the download's queries stay with."""
        async with ThreadSensitiveContext():
            sending = asyncio.create_task(self.send_response(response, send))
            until.add_done_callback(lambda _task: sending.cancel())
            try:
                await asyncio.wait([sending])
                if not sending.cancelled():
                    sending.result()
            finally:
                await sync_to_async(response.close)()
