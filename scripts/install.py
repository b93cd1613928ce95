"""Make .venv and install the casino into it, or repair it. Usage: install.py [EXTRAS]

It runs before anything is installed, so it has only the standard library.
"""

import csv
import hashlib
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
CONFIG = VENV / "pyvenv.cfg"
STAMP = VENV / "installed.json"  # there only while all that it names is whole
EXTRAS = VENV / "extras.txt"  # all that were ever installed, for when it is made again
LOCK = VENV / "install.lock"

_DESCRIBE = """
import json, platform, sys, sysconfig
version = "%d.%d" % sys.version_info[:2]
print(json.dumps([version, platform.machine(), sysconfig.get_path("purelib")]))
"""


class Python(NamedTuple):
    version: str
    machine: str
    packages: str


def install(extras: set[str]) -> None:
    if is_installed(extras):  # without the lock, so that a read-only checkout runs
        return
    with _alone():
        if is_installed(extras):
            return
        extras |= set(_read(EXTRAS).split())
        if cause := fault():
            _say(f"Making .venv again, since {cause}." if CONFIG.exists() else "Making .venv.")
            _make_venv()
        _say("Installing into .venv; this happens once, and needs the internet.")
        if STAMP.exists():
            _pip_install(extras, "--dry-run")  # with no network, what works must stay as it is
            STAMP.unlink()
        _pip_install(extras)
        EXTRAS.write_text(" ".join(sorted(extras)), "utf-8")
        STAMP.write_text(json.dumps(_wanted()), "utf-8")


def is_installed(extras: set[str]) -> bool:
    return _stamp() == _wanted() and extras <= set(_read(EXTRAS).split())


def fault() -> str | None:
    """Why pip cannot be left to finish the job in the .venv that is there."""
    if not (python := _python()):
        return "its Python is gone"
    pairs = (line.partition(" = ") for line in _read(CONFIG).splitlines())
    config = {name: value for name, _, value in pairs}
    if not config.get("version", "").startswith(f"{python.version}."):
        return "its Python has changed"
    if _stamp().get("machine", python.machine) != python.machine:
        return "it was made for another processor"
    if not config.get("command", "").endswith(f" {VENV}"):  # its scripts hold the old path
        return "its folder has moved"
    packages = list(Path(python.packages).glob("*.dist-info"))
    if not (any(each.name.startswith("pip-") for each in packages) and all(map(_whole, packages))):
        return "a package in it is incomplete"
    return None


def _whole(package: Path) -> bool:
    """pip would take a half-written package for an installed one."""
    try:
        with (package / "RECORD").open(encoding="utf-8", newline="") as record:
            sizes = {name: int(size) for name, _hash, size in csv.reader(record) if size}
        return f"{package.name}/INSTALLER" in sizes and all(  # pip adds that line last of all
            (package.parent / name).stat().st_size == size for name, size in sizes.items()
        )
    except (OSError, ValueError):
        return False


def _wanted() -> dict[str, object]:
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    python = _python()
    return {"pins": hashlib.sha256(pins).hexdigest(), **(python._asdict() if python else {})}


def _stamp() -> dict[str, object]:
    with suppress(ValueError):
        return dict(json.loads(_read(STAMP)))
    return {}


def _python() -> Python | None:
    """The one in .venv, if it still runs."""
    with suppress(OSError, ValueError, subprocess.CalledProcessError):
        command = [str(PYTHON), "-I", "-c", _DESCRIBE]
        return Python(*json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL)))
    return None


def _make_venv() -> None:
    maker = Path(sys.executable)
    if maker.parent.resolve() == PYTHON.parent.resolve():  # activated, and about to be removed
        maker = maker.resolve()
    for first in (STAMP, CONFIG):  # so that one that is half removed never passes for whole
        first.unlink(missing_ok=True)
    for path in set(VENV.iterdir()) - {EXTRAS, LOCK}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    _run(maker, "-m", "venv", VENV)


def _pip_install(extras: set[str], *options: str) -> None:
    project = f".[{','.join(sorted(extras))}]" if extras else "."
    quietly = ("--quiet", "--disable-pip-version-check")
    pinned = ("--constraint", "constraints.txt")
    _run(PYTHON, "-m", "pip", "install", *quietly, *pinned, *options, "--editable", project)


def _run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, stdout=sys.stderr, close_fds=False, check=True)


@contextmanager
def _alone() -> Iterator[None]:
    """The system drops the lock when its holders end, however they end."""
    VENV.mkdir(exist_ok=True)
    with LOCK.open("ab") as file:
        os.set_inheritable(file.fileno(), True)  # pip may outlive a script that was killed
        if not _lock(file):
            _say("Waiting for another run, which is installing into .venv.")
            while not _lock(file):
                time.sleep(0.2)
        yield


def _lock(file: BinaryIO) -> bool:
    if sys.platform == "win32":
        import msvcrt

        with suppress(OSError):
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            return True
    else:
        import fcntl

        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
    return False


def _read(path: Path) -> str:
    with suppress(FileNotFoundError):
        return path.read_text("utf-8", "replace")
    return ""


def _say(message: str) -> None:
    sys.stderr.write(f"{message}\n")


def main(extras: str = "") -> None:
    try:
        install(set(extras.replace(",", " ").split()))
    except KeyboardInterrupt:
        _say("The set-up was interrupted. The next run finishes it.")
        sys.exit(130)
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed, for the reason above. The next run tries again.")
    except OSError as error:
        sys.exit(f"Cannot change .venv: {error}. If a casino is running from it, stop that first.")


if __name__ == "__main__":
    main(*sys.argv[1:2])
