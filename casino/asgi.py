"""The entry for `daphne casino.asgi:application` and `manage.py runserver`."""

import atexit
import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "casino.settings")
django.setup()

from casino.application import application, start_work, stop_work  # noqa: E402
from casino.opening import prepare  # noqa: E402

__all__ = ["application"]

prepare()
start_work()
atexit.register(stop_work)
