"""What needs Node: the tools in scripts/browsers, and the pages' logic without a page."""

import json
import shutil
import subprocess

import pytest

from scripts.browsers.check import HERE, ROOT

MODULES = HERE / "node_modules"
NO_PAGE = """
const kept = new Map();
globalThis.localStorage = { getItem: (k) => kept.get(k), setItem: (k, v) => kept.set(k, v) };
globalThis.document = { documentElement: { lang: "en" }, querySelector: () => null };
const interpolate = (text, values) => text.replace(/%\\((\\w+)\\)s/g, (_, name) => values[name]);
const [gettext, pgettext] = [(text) => text, (_, text) => text];
globalThis.window = { django: { gettext, pgettext, interpolate } };
"""


def require_node():
    if not (shutil.which("node") and MODULES.is_dir()):
        pytest.skip("needs Node, and npm ci --prefix scripts/browsers")


def node_runner(folder, prelude):
    """Runs a function's body after the prelude, which imports from `./games/`. Gives its value."""
    require_node()
    (folder / "package.json").write_text('{"type": "module"}')
    for name in ("games", "casino", "lab", "vendor"):
        (folder / name).symlink_to(ROOT / "static" / name)

    def run(body):
        script = folder / "case.js"
        value = f"await (async () => {{{body}}})()"
        script.write_text(f"{NO_PAGE}{prelude}console.log(JSON.stringify({value}));")
        return json.loads(subprocess.check_output(["node", "--preserve-symlinks", script]))

    return run
