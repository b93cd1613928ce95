"""The ASGI application, and the background work that must run beside it."""

import asyncio
import gc
import sys
from collections.abc import Callable
from typing import Any, cast

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from channels.sessions import CookieMiddleware
from daphne.server import twisted_loop
from django.conf import settings
from django.urls import path, re_path, reverse

from casino.languages import in_the_browsers_language
from casino.lobby import LobbyConsumer
from casino.serving import monitor_views
from casino.serving.bodies import limit_bodies
from casino.serving.concurrency import with_own_lane
from casino.serving.connections import limit_connections
from casino.serving.housekeeping import HousekeepingThread
from casino.serving.metrics import counted, watch_the_queue
from casino.serving.pages import PageHandler
from casino.serving.scaling import pubsub_channel
from casino.serving.timers import keep_timers_steady
from core.connection_limit import connection_limit
from games.live.runtime import runtime
from games.live.sockets.base import with_transport
from games.live.sockets.socket_limit import within_socket_limit
from nights.door.watching import DoorConsumer
from nights.results.sockets import ResultsConsumer
from nights.show.sockets import FeltConsumer, ShowConsumer
from nights.sockets import BulletinConsumer, ProjectorConsumer, StandingsConsumer, TablePageConsumer

SCHEMES = ("http", "https")

_housekeeping = HousekeepingThread()


def start_work() -> None:
    # The writer gives up the interpreter at every query. By default it would wait 5 ms to get it
    # back, each time, whenever a page is being drawn.
    sys.setswitchinterval(0.0005)
    reverse("lobby")  # loads every view now, which the first visitor would otherwise wait for
    gc.freeze()  # or every full collection would stop the tables to look through Django itself
    # A young collection stops the tables for milliseconds. A full one, in a full house, for 0.3 s.
    gc.set_threshold(4000, 10, 30)
    connection_limit()  # raises the limit on open files
    limit_connections()
    keep_timers_steady()
    limit_bodies()
    watch_the_queue()
    runtime.writer.start()
    if settings.REDIS_URL:
        runtime.pubsub.start(settings.REDIS_URL, pubsub_channel())
    _housekeeping.start()


def stop_work() -> None:
    _housekeeping.stop()
    runtime.writer.stop()
    runtime.pubsub.stop()
    # Daphne leaves tasks pending, and Python can crash when it collects them at exit.
    if not twisted_loop.is_running() and (tasks := asyncio.all_tasks(twisted_loop)):
        for task in tasks:
            task.cancel()
        twisted_loop.run_until_complete(asyncio.wait(tasks, timeout=5))


def same_origin_only(inner: Callable[..., Any]) -> Callable[..., Any]:
    """Channels' own check trusts `ALLOWED_HOSTS`, which here lets any name in."""

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        await (inner if _is_from_own_origin(scope) else WebsocketDenier())(scope, receive, send)

    return guarded


def _is_from_own_origin(scope: Any) -> bool:
    headers = {name: value.decode("latin-1").lower() for name, value in scope["headers"]}
    asked = {f"{scheme}://{headers.get(b'host')}" for scheme in SCHEMES}
    return headers.get(b"origin") in ({settings.PUBLIC_URL} if settings.PUBLIC_URL else asked)


_consumers: dict[str, Any] = {
    "ws/tables/<slug:slug>/": CookieMiddleware(counted("table", TablePageConsumer.as_asgi())),
    "ws/lobby/": CookieMiddleware(counted("lobby", LobbyConsumer.as_asgi())),
    "ws/bulletin/": CookieMiddleware(counted("bulletin", BulletinConsumer.as_asgi())),
    "ws/door/<str:token>/": counted("bulletin", DoorConsumer.as_asgi()),
    "ws/standings/": CookieMiddleware(counted("standings", StandingsConsumer.as_asgi())),
    "ws/show/<slug:token>/": counted("projector", ShowConsumer.as_asgi()),
    "ws/show/<slug:token>/tables/<slug:slug>/": counted("projector", FeltConsumer.as_asgi()),
    "ws/nights/<slug:slug>/": CookieMiddleware(counted("standings", ResultsConsumer.as_asgi())),
    "ws/projector/<slug:token>/": counted("projector", ProjectorConsumer.as_asgi()),
}
_sockets: Any = [
    *(path(route, consumer) for route, consumer in _consumers.items()),
    re_path("", cast(Any, WebsocketDenier.as_asgi())),
]
application = ProtocolTypeRouter(
    {
        "http": with_own_lane(monitor_views.PATHS, PageHandler()),
        "websocket": with_transport(
            same_origin_only(in_the_browsers_language(within_socket_limit(URLRouter(_sockets))))
        ),
    }
)
