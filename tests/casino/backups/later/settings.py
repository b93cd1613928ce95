"""A later release: the casino with one more migration."""

from casino.settings import *  # noqa: F403

INSTALLED_APPS = [*INSTALLED_APPS, "later"]  # noqa: F405
