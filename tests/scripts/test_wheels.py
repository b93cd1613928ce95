"""The check itself, on a project with one library and no index. CI runs it on the real pins."""

import pytest

from scripts import wheels
from tests.support.wheels import write_wheel

PROJECT = """
[project]
name = "shop"
version = "1"
optional-dependencies = {more = ["till"]}

[tool.uv]
no-index = true
find-links = ["."]
"""
INTEL_MAC, WINDOWS = "x86_64-apple-darwin", "x86_64-pc-windows-msvc"


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.setenv("UV_NO_CACHE", "1")
    monkeypatch.setattr(wheels, "PLATFORMS", [WINDOWS, INTEL_MAC])
    monkeypatch.setattr(wheels, "PYTHONS", ["3.12"])
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    write_wheel(tmp_path, "till", "1")
    write_wheel(tmp_path, "till", "2", tag="py3-none-win_amd64")

    def check(pins):
        (tmp_path / "constraints.txt").write_text(pins)
        wheels.main(tmp_path)

    return check


@pytest.mark.parametrize("tag", ["py3-none-macosx_15_0_x86_64", "cp311-cp311-macosx_11_0_x86_64"])
def test_a_pin_fails_if_its_wheel_is_for_a_later_macos_or_another_python(check, tmp_path, tag):
    write_wheel(tmp_path, "till", "2", tag=tag)
    with pytest.raises(SystemExit, match=rf"(?s)On {INTEL_MAC}, with Python 3.12.*till==2"):
        check("till==2")


def test_a_marker_gives_one_host_an_older_version(check, capsys):
    check('# Pins\ntill==1; sys_platform == "darwin"\ntill==2; sys_platform != "darwin"')
    assert "all 2 kinds of host" in capsys.readouterr().out


def test_a_library_without_a_pin_fails(check):
    with pytest.raises(SystemExit, match="till is not pinned"):
        check("")
