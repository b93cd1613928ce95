"""Wait until a file, or its new name, would outlast a power cut."""

import errno
import logging
import os
import sys
from pathlib import Path

logger = logging.getLogger(__name__)

_CANNOT_FLUSH_FOLDERS = {errno.EACCES, errno.EBADF, errno.EINVAL, errno.ENOTSUP}  # by system
_CANNOT_FLUSH_DRIVES = {errno.EINVAL, errno.ENOTSUP, errno.ENOTTY}  # a network share, say


def flush_file(path: Path) -> None:
    with path.open("r+b") as file:
        _flush(file.fileno())


def flush_name(path: Path) -> None:
    """A name is on disk only once its folder is. The file is in place, so a failure only warns."""
    try:
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            _flush(folder)
        finally:
            os.close(folder)
    except OSError as error:
        if error.errno not in _CANNOT_FLUSH_FOLDERS:
            logger.warning("%s may not outlast a power cut: %s", path, error.strerror)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where that only hands it to the drive's own cache
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in _CANNOT_FLUSH_DRIVES:
                raise
