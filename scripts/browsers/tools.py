"""The Node programs that package.json pins. Only the checks need them."""

import shutil
import sys

from scripts.browsers.check import HERE

BIOME = HERE / "node_modules/@biomejs/biome/bin/biome"
TSC = HERE / "node_modules/typescript/bin/tsc"


def require_tools() -> None:
    if not (shutil.which("node") and BIOME.exists() and TSC.exists()):
        sys.exit("The check needs Node 18 or later and its tools: npm ci --prefix scripts/browsers")
