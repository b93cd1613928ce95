"""What the settings read from the machine: the data folder, the database and the time zone."""

import hashlib
import math
import os
import secrets
import zoneinfo
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import django
import environ
import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from casino.config.sqlite import DURABLY
from casino.config.sqlite.watch import watch

# These messages stay in English: translation needs the settings that are being read.

POOL_SIZE = 10  # connections to PostgreSQL, for each process
SQLITE_CACHE_KILOBYTES = 8000  # the pages that a large batch changes, or it would write some twice
CONNECTION_PREFIX = "casino in "
BACKUP_MINUTES = 10


def data_dir() -> Path:
    given = os.environ.get("CASINO_DATA_DIR")
    return (
        Path(given or platformdirs.user_data_dir("casino", appauthor=False)).expanduser().resolve()
    )


def backup_dir() -> Path:
    """Beside the usual data folder, to outlast it. A chosen one may be all that we may write in."""
    if given := os.environ.get("CASINO_BACKUP_DIR"):
        return Path(given).expanduser().resolve()
    beside = Path(f"{data_dir()}-backups")
    is_possible = os.access(beside.parent, os.W_OK) or os.access(beside, os.F_OK)
    is_usual = not os.environ.get("CASINO_DATA_DIR")
    return beside if is_usual and is_possible else data_dir() / "backups"


def backup_minutes() -> float:
    try:
        minutes = float(os.environ.get("CASINO_BACKUP_MINUTES") or BACKUP_MINUTES)
    except ValueError:
        minutes = math.nan
    if not 0 <= minutes < math.inf:
        raise ImproperlyConfigured(
            "CASINO_BACKUP_MINUTES is a number of minutes, or 0 for no automatic backups."
        )
    return minutes


def make_data_dir() -> Path:
    folder = data_dir()
    if watch.is_on:  # the database is in it, so a new one would only cover up a loss
        watch.check()
        return folder
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "lock").touch()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be used: {error.strerror}. Set CASINO_DATA_DIR."
        ) from None
    return folder


def folder_lock() -> FileLock:
    """Held while the data folder is set up, since two commands may start at the same moment."""
    return FileLock(make_data_dir() / "lock", is_singleton=True)


def local_secret(name: str) -> str:
    """A random token that is made on first use and kept in the data folder."""
    path = data_dir() / name
    with folder_lock():
        if not (path.exists() and path.read_text().strip()):
            save_local_secret(name, secrets.token_urlsafe(40))
        return path.read_text().strip()


def save_local_secret(name: str, value: str) -> None:
    path = data_dir() / name
    with folder_lock():
        if not (path.exists() and path.read_text().strip() == value):
            path.touch(mode=0o600)
            path.write_text(value)


def fingerprint(folder: Path) -> str:
    """Changes with the folder's files, and with Django, whose admin brings more."""
    digest = hashlib.sha256(django.__version__.encode())
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(file.relative_to(folder).as_posix().encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def database() -> dict[str, Any]:
    if not (url := os.environ.get("CASINO_DATABASE_URL")):
        return {
            "ENGINE": "casino.config.sqlite",
            "NAME": data_dir() / "casino.sqlite3",
            "OPTIONS": {
                # SQLite has no row locks, so every transaction takes the write lock at its start.
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                "cached_statements": 512,  # see `core.sql`
                # With `secure_delete`, erased personal data does not linger in the file.
                "init_command": (
                    f"{DURABLY}; PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON;"
                    f"PRAGMA cache_size=-{SQLITE_CACHE_KILOBYTES}"
                ),
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("CASINO_DATABASE_URL must start with postgres://.")
    _require_extra("CASINO_DATABASE_URL", "psycopg", "psycopg_pool")
    try:
        config: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise ImproperlyConfigured(
            "Write CASINO_DATABASE_URL like postgres://user:password@host:5432/name."
        ) from None
    config["ENGINE"] = "casino.config.postgres"
    config["OPTIONS"] = {
        "application_name": CONNECTION_PREFIX + time_zone(),  # `casino.setup.opening` compares them
        "connect_timeout": 5,
        # Each end gives up on a machine that has vanished, or its locks would be held for hours.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 30_000,
        "options": "-c tcp_keepalives_idle=10 -c tcp_keepalives_interval=5 -c tcp_user_timeout=30s",
        **config.get("OPTIONS", {}),
        # Under ASGI each request has its own thread, so persistent connections would pile up.
        # Left to reconnect for longer, the pool would pause for minutes between its attempts.
        "pool": {"min_size": 2, "max_size": POOL_SIZE, "timeout": 5, "reconnect_timeout": 3},
    }
    return config


def redis_url() -> str:
    if not (url := os.environ.get("CASINO_REDIS_URL", "").strip()):
        return ""
    _require_extra("CASINO_REDIS_URL", "redis")
    from redis import ConnectionPool, RedisError

    try:
        ConnectionPool.from_url(url).make_connection()  # which does not connect yet
    except (RedisError, TypeError, ValueError):
        raise ImproperlyConfigured(
            "Write CASINO_REDIS_URL like redis://host:6379/0, or redis://:password@host:6379/0."
        ) from None
    return url


def _require_extra(variable: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise ImproperlyConfigured(
            f"{variable} needs packages that are not installed. In the casino's source folder, "
            'run: pip install ".[postgres]"'
        )


def time_zone() -> str:
    given = os.environ.get("CASINO_TIME_ZONE")
    try:
        return zoneinfo.ZoneInfo(given or tzlocal.get_localzone_name() or "UTC").key
    except (LookupError, OSError, ValueError):
        what = f"“{given}” is not a time zone" if given else "This machine's time zone is unclear"
        raise ImproperlyConfigured(
            f"{what}. Set CASINO_TIME_ZONE to a name such as Europe/Madrid."
        ) from None
