"""Follow the advice that a lost casino gives."""

import re
import subprocess

import pytest

from tests.support.systems import ON_WINDOWS


def command_in(text, name):
    return re.findall(rf"^    (.* {name}\b.*)$", text, re.MULTILINE)[-1]


def follow(casino, text, name):
    """Paste that command into a new terminal, which knows nothing of the data folder."""
    if ON_WINDOWS:
        pytest.skip("on Windows the command names no data folder, and would reach the user's own")
    env = {key: value for key, value in casino.env.items() if not key.endswith("_DIR")}
    env["XDG_DATA_HOME"] = env["HOME"] = str(casino.folder / "home")
    done = subprocess.run(
        command_in(text, name), shell=True, env=env, cwd="/", capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stderr


def stored_bytes(folder):
    """The database and its log. An empty log is as good as none."""
    files = (folder / name for name in ("casino.sqlite3", "casino.sqlite3-wal"))
    return [file.read_bytes() if file.exists() else b"" for file in files]
