"""Serve the static files ahead of Django, compressed, and let browsers keep them for good.

Their address holds a fingerprint of all of them, so an upgrade never meets a stale module.
"""

import shutil
from collections.abc import Callable
from contextlib import closing
from io import BytesIO
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from servestatic import ServeStaticASGI

from casino.config.environment import folder_lock
from casino.serving import quick_files
from casino.serving.rejections import Headers


class StaticFiles(ServeStaticASGI):  # type: ignore[misc]
    """Reads these small files in place: a thread for each took most of an arriving guest's time."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if not (scope["type"] == "http" and scope["path"] in self.files):
            await self.application(scope, receive, send)
            return
        asked = {
            f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}": value.decode("latin-1")
            for name, value in scope["headers"]
        }
        status, headers, body = self._read(scope["path"], scope["method"], asked)
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send({"type": "http.response.body", "body": body})

    def compressed(self, url: str) -> tuple[Headers, bytes]:
        return self._read(url, "GET", {"HTTP_ACCEPT_ENCODING": "gzip"})[1:]

    def _read(self, url: str, method: str, asked: dict[str, str]) -> tuple[int, Headers, bytes]:
        try:
            response = self.files[url].get_response(method, asked)
        except FileNotFoundError:  # the data folder has gone, and the page that says so needs these
            response = self._original(url).get_response(method, asked)
        headers = [(name.encode(), value.encode()) for name, value in response.headers if value]
        with closing(response.file or BytesIO()) as content:
            return response.status, headers, content.read()

    def _original(self, url: str) -> Any:
        name = url.removeprefix(settings.STATIC_URL).removeprefix("/static/")
        return self.get_static_file(finders.find(name), url)


def with_static_files(application: Callable[..., Any]) -> StaticFiles:
    root = _collected()
    served = StaticFiles(
        application, immutable_file_test=lambda _path, url: url.startswith(settings.STATIC_URL)
    )
    for prefix in (settings.STATIC_URL, "/static/"):
        served.add_files(root, prefix)
    lasting = [url for url in served.files if url.startswith(settings.STATIC_URL)]
    quick_files.offer(lasting, served.compressed)
    return served


def _collected() -> Path:
    root = Path(settings.STATIC_ROOT)
    with folder_lock():
        if not (complete := root.with_suffix(".complete")).exists():
            shutil.rmtree(root.parent, ignore_errors=True)  # with earlier versions
            call_command("collectstatic", interactive=False, verbosity=0, skip_checks=True)
            complete.touch()
    return root
