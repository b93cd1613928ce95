"""Wait until a file, or its new name, would outlast a power cut."""

import errno
import logging
import os
from pathlib import Path

logger = logging.getLogger(__name__)

_CANNOT_FLUSH_FOLDERS = {errno.EACCES, errno.EBADF, errno.EINVAL, errno.ENOTSUP}  # by system


def flush_file(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def flush_name(path: Path) -> None:
    """A name is on disk only once its folder is. The file is in place, so a failure only warns."""
    try:
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        if error.errno not in _CANNOT_FLUSH_FOLDERS:
            logger.warning("%s may not outlast a power cut: %s", path, error.strerror)
