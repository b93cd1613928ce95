import errno
import os

import pytest

from casino.flushing import flush_name


@pytest.mark.parametrize(("code", "is_logged"), [(errno.EIO, True), (errno.EINVAL, False)])
def test_a_failing_disk_is_logged_but_not_a_system_that_cannot_flush_folders(
    tmp_path, monkeypatch, caplog, code, is_logged
):
    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail)
    flush_name(tmp_path / "earnings.csv")
    assert ("earnings.csv may not outlast a power cut" in caplog.text) == is_logged
