"""Finds what the served files use that the oldest browsers lack. See docs/browsers.md."""

import json
import subprocess
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import django

from casino.config.browsers import FLOOR

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
DJANGO = Path(django.__file__).parent
SERVED = {
    ROOT: ["static", "templates"],
    DJANGO.parent: [
        "django/contrib/admin/static",
        "django/contrib/admin/templates",
        "django/contrib/auth/templates",
        "django/forms/templates",
    ],
}
SUFFIXES = {".css", ".html", ".js", ".mjs", ".svg"}


@dataclass(frozen=True)
class Use:
    file: str
    line: int
    feature: str
    lacking: list[str]

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.feature} is not in {', '.join(self.lacking)}"


@dataclass(frozen=True)
class Allowance:
    features: list[str]
    files: list[str]
    reason: str

    def covers(self, use: Use, feature: str) -> bool:
        return fnmatchcase(use.feature, feature) and any(
            fnmatchcase(use.file, pattern) for pattern in self.files
        )


def served_files() -> dict[str, Path]:
    return {
        path.relative_to(base).as_posix(): path
        for base, folders in SERVED.items()
        for folder in folders
        for path in sorted((base / folder).rglob("*"))
        if path.suffix in SUFFIXES and ".min." not in path.name  # its source is beside it
    }


def allowances() -> list[Allowance]:
    entries = tomllib.loads((HERE / "allowed.toml").read_text(encoding="utf-8"))["allow"]
    return [Allowance(**entry) for entry in entries]


def uses_in(files: Mapping[str, Path], floor: Mapping[str, str] = FLOOR) -> list[Use]:
    question = json.dumps({"floor": floor, "paths": [str(path) for path in files.values()]})
    answer = subprocess.check_output(["node", HERE / "main.js"], input=question, text=True)
    return [
        Use(name, **use)
        for name, uses in zip(files, json.loads(answer), strict=True)
        for use in uses
    ]


def complaints(uses: list[Use], allowed: Iterable[Allowance]) -> list[str]:
    """Each use that nothing allows, and each allowance that nothing needs."""
    idle = []
    refused = uses
    for allowance in allowed:
        for feature in allowance.features:
            if not any(allowance.covers(use, feature) for use in uses):
                idle.append(feature)
            refused = [use for use in refused if not allowance.covers(use, feature)]
    return [
        *dict.fromkeys(map(str, refused)),
        *(f"allowed.toml: nothing needs {feature} any more" for feature in idle),
    ]
