"""Serve the static files ahead of Django, compressed, and let browsers keep them for good.

Their address holds a fingerprint of all of them, so an upgrade never meets a stale module.
"""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from servestatic import ServeStaticASGI

from casino.environment import folder_lock


def with_static_files(application: Callable[..., Any]) -> ServeStaticASGI:
    root = _collected()
    served = ServeStaticASGI(
        application, immutable_file_test=lambda _path, url: url.startswith(settings.STATIC_URL)
    )
    for prefix in (settings.STATIC_URL, "/static/"):
        served.add_files(root, prefix)
    return served


def _collected() -> Path:
    root = Path(settings.STATIC_ROOT)
    with folder_lock():
        if not (complete := root.with_suffix(".complete")).exists():
            shutil.rmtree(root.parent, ignore_errors=True)  # with earlier versions
            call_command("collectstatic", interactive=False, verbosity=0, skip_checks=True)
            complete.touch()
    return root
