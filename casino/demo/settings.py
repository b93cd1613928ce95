"""The real settings, and what a demo adds. `sandbox.move_in` chooses them."""

from copy import deepcopy
from typing import Any

from casino import settings as real
from casino.config import environment
from casino.settings import *  # noqa: F403

INSTALLED_APPS = ["casino.demo", *real.INSTALLED_APPS]  # first, so that its `serve` is the one
ROOT_URLCONF = "casino.demo.urls"
VIEWS_THAT_LOG_IN = [*real.VIEWS_THAT_LOG_IN, "demo-guest", "demo-staff"]

# Each template in this folder extends the real one of the same name.
_OVERRIDES = real.PAGES_DIR / "templates" / "casino" / "demo"
_engine: dict[str, Any] = deepcopy(real.TEMPLATES[0])
_engine["DIRS"].insert(0, _OVERRIDES)
_engine["OPTIONS"]["context_processors"].append("casino.demo.context.club_context")
TEMPLATES = [_engine]

# Cookies take no notice of ports: under the usual names, these would replace a real casino's.
SESSION_COOKIE_NAME = "demo-sessionid"
CSRF_COOKIE_NAME = "demo-csrftoken"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

# Nothing here has to outlive a power cut, so no commit waits for the disk.
DATABASES = {"default": environment.database()}
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
IS_THROWAWAY = True
BACKUP_MINUTES = 0
