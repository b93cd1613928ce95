"""Wait until a file, or its new name, would outlast a power cut."""

import os
from contextlib import suppress
from pathlib import Path


def flush_file(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def flush_name(path: Path) -> None:
    """A name is on disk only once its folder is."""
    with suppress(OSError):  # not every system can flush a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
