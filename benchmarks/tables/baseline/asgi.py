import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path

django.setup()

from channels.auth import AuthMiddlewareStack  # noqa: E402

from benchmarks.tables.baseline.consumer import WheelConsumer  # noqa: E402

sockets = URLRouter([path("ws/tables/<slug>/", WheelConsumer.as_asgi())])
application = ProtocolTypeRouter({"websocket": AuthMiddlewareStack(sockets)})
