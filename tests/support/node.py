"""The tools in scripts/browsers, which need Node."""

import shutil

import pytest

from scripts.browsers.check import HERE

MODULES = HERE / "node_modules"


def require_node():
    if not (shutil.which("node") and MODULES.is_dir()):
        pytest.skip("needs Node, and npm ci --prefix scripts/browsers")
