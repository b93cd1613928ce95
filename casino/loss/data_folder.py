"""On PostgreSQL the data folder holds only copies, so losing it stops nothing."""

import logging
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from casino.config.environment import data_dir
from casino.config.shared_secrets import adopt_secret_key
from casino.storage import markers
from casino.storage.integrity import holds_a_casino

logger = logging.getLogger(__name__)


def recreate_lost_folder() -> None:
    if connection.vendor == "sqlite" or settings.IS_THROWAWAY:
        return
    if not markers.opened_marker().exists() and holds_a_casino(connection):
        adopt_secret_key()
        markers.write(markers.opened_marker())
        markers.write(_note())
        logger.error("%s", folder_warning())
    str(settings.SECRET_KEY)  # read while its file is there, or a new one would be made up


def folder_warning() -> str | None:
    if not _note().exists():
        return None
    return _(
        "The data folder %(folder)s was lost, and has been made again. The database was not in "
        "it, so play goes on. Any backups that were in it are gone."
    ) % {"folder": data_dir()}


def clear_folder_warning() -> None:
    _note().unlink(missing_ok=True)


def _note() -> Path:
    return data_dir() / "folder-lost"
