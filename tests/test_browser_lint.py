"""The check that runs Biome and tsc on all but the older scripts and style sheets."""

import pytest

from scripts.browsers.lint import faults, sources
from scripts.browsers.tools import require_tools
from tests.support.node import require_node

FAULTY = """/** @type {(amount: number) => number} */
export const double = (amount) =>    amount == "2" ? missing : 2 * amount
"""


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8", newline="\n")


def test_each_kind_of_fault_in_a_new_file_is_reported(tmp_path):
    require_node()
    files = {
        "static/old.js": FAULTY,
        "static/typed.js": 'import { double } from "./old.js";\n\ndouble("two");\n',
        "static/untyped.js": "export const same = (value) => value;\n",
        "static/linted.js": "const unused = 1;\n",
        "static/linted.css": "a {\n  colour: red;\n}\n",
        "static/cramped.css": "a { color: red; }\n",
        "scripts/tool.js": "document.close();\n",
    }
    write(tmp_path, files)
    report = "\n".join(faults(tmp_path, {"static/old.js"})).replace("\\", "/")
    assert "static/typed.js(3,8): error TS2345" in report
    assert "static/untyped.js(1,22): error TS7006" in report
    assert "static/linted.js:1:7 lint/correctness/noUnusedVariables" in report
    assert "static/linted.css:2:3 lint/correctness/noUnknownProperty" in report
    assert "static/cramped.css format" in report
    assert "scripts/tool.js(1,1): error TS2584" in report
    assert "old.js" not in report


def test_older_and_vendored_files_are_not_judged_or_rewritten_even_when_imported(tmp_path):
    require_node()
    files = {
        "static/old.js": FAULTY,
        "static/vendor/theirs.js": FAULTY,
        "static/new.js": "import './old.js'\nimport './vendor/theirs.js'\n",
    }
    write(tmp_path, files)
    assert faults(tmp_path, {"static/old.js"}, write=True) == []
    changed = [name for name, text in files.items() if (tmp_path / name).read_text() != text]
    assert changed == ["static/new.js"]


def test_an_older_file_that_is_gone_must_leave_the_list(tmp_path):
    [fault] = faults(tmp_path, {"static/gone.js"})
    assert "static/gone.js is gone" in fault


def test_a_file_is_found_in_any_folder_that_is_the_projects_own(tmp_path):
    installed = ["env/pyvenv.cfg", "env/a.js", ".cache/a.js", "scripts/node_modules/a.js"]
    write(tmp_path, dict.fromkeys([*installed, "bingo/static/card.mjs"], ""))
    assert list(sources(tmp_path)) == ["bingo/static/card.mjs"]


def test_a_developer_without_node_is_told_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match=r"needs Node.*npm ci"):
        require_tools()
