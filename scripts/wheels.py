"""Check that every host can install the pinned versions from wheels alone, with no compiler."""

import os
import subprocess
import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uv import find_uv_bin

# The oldest systems that docs/installing.md promises.
MACOS = "11.0"
PLATFORMS = (
    "x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc",
    "x86_64-manylinux_2_28", "aarch64-manylinux_2_28",
)  # fmt: skip
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")


def faults(project: Path, platform: str, python: str) -> Iterator[str]:
    # A wheel that uv has seen before is still there, and asking again takes ten times as long.
    resolved = _resolve(project, platform, python, "--offline")
    if resolved.returncode:
        resolved = _resolve(project, platform, python)
    if resolved.returncode:
        yield resolved.stderr.strip()
        return
    pinned = _names((project / "constraints.txt").read_text("utf-8"))
    for name in sorted(_names(resolved.stdout) - pinned):
        yield f"{name} is not pinned in constraints.txt"


def _resolve(
    project: Path, platform: str, python: str, *options: str
) -> subprocess.CompletedProcess[str]:
    command = [
        find_uv_bin(), "pip", "compile", "pyproject.toml", "--constraint=constraints.txt",
        "--all-extras", "--only-binary=:all:", "--no-annotate", "--no-header",
        f"--python={sys.executable}", f"--python-platform={platform}", f"--python-version={python}",
    ]  # fmt: skip
    return subprocess.run(
        [*command, *options],
        cwd=project,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": MACOS},
        capture_output=True,
        encoding="utf-8",
    )


def _names(requirements: str) -> set[str]:
    lines = (line.partition("#")[0].strip() for line in requirements.splitlines())
    return {canonicalize_name(Requirement(line).name) for line in lines if line}


def main(project: Path) -> None:
    hosts = list(product(PLATFORMS, PYTHONS))
    for platform, python in hosts:
        if found := list(faults(project, platform, python)):
            sys.exit("\n".join([f"On {platform}, with Python {python}:", *found]))
    sys.stdout.write(f"The pins resolve to wheels alone on all {len(hosts)} kinds of host.\n")


if __name__ == "__main__":
    main(Path(__file__).parents[1])
