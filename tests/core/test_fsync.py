import errno
import os
from types import SimpleNamespace

import pytest

from core.fsync import flush_file, flush_name
from tests.support.systems import needs_posix

pytestmark = needs_posix("a folder that can be opened")


@pytest.mark.parametrize(("code", "is_logged"), [(errno.EIO, True), (errno.EINVAL, False)])
def test_a_failing_disk_is_logged_but_not_a_system_that_cannot_flush_folders(
    tmp_path, monkeypatch, caplog, code, is_logged
):
    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    flush_name(tmp_path / "earnings.csv")
    assert ("earnings.csv may not outlast a power cut" in caplog.text) == is_logged


@pytest.fixture
def drive(monkeypatch, tmp_path):
    """Stands in for a Mac's. It notes what it is asked to flush, and fails with `fault`."""
    drive = SimpleNamespace(file=tmp_path / "backup.zip", flushed=[], fault=None)
    drive.file.touch()

    def fcntl(descriptor, command):
        drive.flushed.append((os.fstat(descriptor).st_ino, command))
        if drive.fault:
            raise OSError(drive.fault, os.strerror(drive.fault))

    monkeypatch.setattr("core.fsync.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr("fcntl.fcntl", fcntl)
    monkeypatch.setattr("fcntl.F_FULLFSYNC", "all the way", raising=False)
    return drive


def test_on_a_mac_the_drive_flushes_a_file_and_its_name(drive):
    flush_file(drive.file)
    flush_name(drive.file)
    paths = (drive.file, drive.file.parent)
    assert drive.flushed == [(path.stat().st_ino, "all the way") for path in paths]


def test_a_macs_drive_may_be_unable_to_flush_but_may_not_fail(drive):
    drive.fault = errno.ENOTSUP
    flush_file(drive.file)
    drive.fault = errno.EIO
    with pytest.raises(OSError, match="Input/output"):
        flush_file(drive.file)
