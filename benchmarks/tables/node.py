"""Node's packages, installed on first use into a cache that every checkout shares."""

import os
import shutil
import subprocess
import sys

import platformdirs
from filelock import FileLock

from benchmarks.tables import HERE, Failure

CACHE = platformdirs.user_cache_path("casino-benchmark", appauthor=False)


def install() -> None:
    if not (shutil.which("node") and shutil.which("npm")):
        raise Failure("The benchmark needs Node 20 or later, and npm, on PATH.")
    wanted, installed = (HERE / "package.json").read_text(), CACHE / "installed.json"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        if installed.exists() and installed.read_text() == wanted:
            return
        sys.stderr.write(f"Installing Node's packages in {CACHE}. One may have to be compiled.\n")
        (CACHE / "package.json").write_text(wanted)
        command = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund"]
        if subprocess.run(command, cwd=CACHE, stdout=sys.stderr).returncode:
            raise Failure(f"`npm install` failed in {CACHE}.")
        installed.write_text(wanted)


def environment() -> dict[str, str]:
    return os.environ | {"NODE_PATH": str(CACHE / "node_modules"), "NODE_ENV": "production"}
