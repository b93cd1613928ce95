"""Runs Biome and tsc on every script and style sheet but those in older.txt."""

import argparse
import json
import os
import re
import subprocess
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.browsers.check import HERE, ROOT
from scripts.browsers.tools import BIOME, TSC, require_tools

SUFFIXES = {".cjs", ".css", ".js", ".mjs", ".ts"}
NOT_OURS = {"dist", "static/vendor"}
RUN_IN_NODE = ("benchmarks/", "scripts/")


def older_files() -> set[str]:
    lines = (HERE / "older.txt").read_text(encoding="utf-8").splitlines()
    return {line for line in lines if not line.startswith("#")}


def sources(root: Path) -> Iterator[str]:
    """Found without git, which an archive of the project lacks."""

    def is_ours(folder: Path) -> bool:
        return not (
            folder.name.startswith(".")
            or folder.name == "node_modules"
            or folder.relative_to(root).as_posix() in NOT_OURS
            or (folder / "pyvenv.cfg").exists()
        )

    for parent, folders, names in os.walk(root):
        folders[:] = [name for name in folders if is_ours(Path(parent, name))]
        paths = (Path(parent, name).relative_to(root) for name in names)
        yield from (path.as_posix() for path in paths if path.suffix in SUFFIXES)


def _node(root: Path, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["node", *arguments],
        cwd=root,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def style_faults(root: Path, files: list[str], *, write: bool) -> list[str]:
    if not files:
        return []  # Biome would take that to mean every file
    options = [
        f"--config-path={ROOT / 'biome.jsonc'}",
        "--error-on-warnings",
        "--max-diagnostics=none",
    ]
    biome = _node(root, BIOME, "check", *options, *(["--write"] if write else []), *files)
    return [biome.stdout] if biome.returncode else []


def type_faults(root: Path, files: list[str], platform: str, older: Collection[str]) -> list[str]:
    if not files:
        return []
    settings = {
        "extends": str(HERE / f"tsconfig.{platform}.json"),
        "files": [str(path) for path in [HERE / "django.d.ts", *(root / name for name in files)]],
    }
    with TemporaryDirectory() as folder:
        project = Path(folder, "tsconfig.json")
        project.write_text(json.dumps(settings), encoding="utf-8")
        tsc = _node(root, TSC, "--project", project, "--pretty", "false")
    # Each is "file(line,column): error", and perhaps indented lines that explain it.
    errors = re.findall(r"^\S.*(?:\n .*)*", tsc.stdout, flags=re.MULTILINE)
    if tsc.returncode and not errors:
        return [f"tsc ended with status {tsc.returncode}"]
    # tsc follows imports, into files that are not to be judged.
    unjudged = (*(f"{name}(" for name in older), *(f"{folder}/" for folder in NOT_OURS))
    return [error for error in errors if not error.startswith(unjudged)]


def faults(root: Path, older: set[str], *, write: bool = False) -> list[str]:
    found = set(sources(root))
    new = sorted(found - older)
    scripts = [name for name in new if not name.endswith(".css")]
    in_node = [name for name in scripts if name.startswith(RUN_IN_NODE)]
    in_pages = [name for name in scripts if name not in in_node]
    return [
        *(f"older.txt: {name} is gone, so take it off the list" for name in sorted(older - found)),
        *style_faults(root, new, write=write),
        *type_faults(root, in_pages, "pages", older),
        *type_faults(root, in_node, "node", older),
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="format, and make Biome's safe fixes")
    write = parser.parse_args().write
    require_tools()
    sys.exit("\n".join(faults(ROOT.resolve(), older_files(), write=write)) or None)
