"""The real set-up scripts, with the real venv and pip, on a tiny project and with no index."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest

from tests.support.server import wait_until
from tests.support.systems import ON_WINDOWS, needs_posix
from tests.support.wheels import write_wheel

ROOT = Path(__file__).parents[2]
PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import os, shutil, time

def build_editable(folder, *_, **__):
    open("building", "w").close()
    while os.path.exists("hold"):
        time.sleep(0.02)
    return os.path.basename(shutil.copy("casino-1-py3-none-any.whl", folder))
"""
CASINO = "import sys, till\ndef main(): print(sys.argv[1:]); sys.exit(3)\n"
NEEDS = "Requires-Dist: till\nProvides-Extra: more\nRequires-Dist: more; extra == 'more'\n"


class Checkout:
    def __init__(self, root):
        self.root, self.venv = root, root / ".venv"

    def start(self, name, *arguments):
        script = self.root / "scripts" / (f"{name}.cmd" if ON_WINDOWS else name)
        ignored = ("PIP_", "PYTHONPATH")
        env = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
        env |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "."}
        env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([script, *arguments], cwd=self.root.parent, env=env, **pipes)

    def runs(self, started=None):
        """What the set-up said on the way to the casino."""
        started = started or self.start("run", "--port", "a b")
        out, err = started.communicate(timeout=150)
        assert (started.returncode, out) == (3, "['serve', '--port', 'a b']\n"), err
        return err

    def script(self):
        spec = spec_from_file_location("install", self.root / "scripts" / "install.py")
        spec.loader.exec_module(module := module_from_spec(spec))
        return module

    def file(self, pattern):
        return next(self.venv.rglob(pattern))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Its first set-up is killed, while pip lives on and a second run is waiting."""
    checkout = Checkout(root := tmp_path_factory.mktemp("install") / "my casino")
    shutil.copytree(ROOT / "scripts", root / "scripts", ignore=shutil.ignore_patterns("browsers"))
    for name, text in {"pyproject.toml": PROJECT, "backend.py": BACKEND, "hold": ""}.items():
        (root / name).write_text(text)
    (root / "constraints.txt").write_text("till==1\n")
    files = {
        "casino.py": f"{CASINO}if __name__ == '__main__': main()\n",
        "casino-1.dist-info/entry_points.txt": "[console_scripts]\ncasino = casino:main\n",
    }
    write_wheel(root, "casino", "1", files=files, metadata=NEEDS)
    for name in ("till", "more"):
        write_wheel(root, name, "1", files={f"{name}.py": "whole = True\n"})

    with checkout.start("setup") as first:
        try:
            wait_until(lambda: (root / "building").exists() or first.poll() is not None, 150)
            second = checkout.start("setup", "more")
            if not ON_WINDOWS:  # where a lock does not pass to a child
                first.kill()
            checkout.second_said = second.stderr.readline()
        finally:
            (root / "hold").unlink()
        checkout.second_said += second.communicate(timeout=150)[1]
    assert second.returncode == 0, checkout.second_said
    return checkout


def copy_or_link(source, target):
    """Nearly all the files are pip's and setuptools', which no test edits."""
    is_edited = {"pip", "setuptools"}.isdisjoint(Path(source).parts)
    (shutil.copy2 if is_edited else os.link)(source, target)


@pytest.fixture
def checkout(installed):
    """Whatever the test does to it is undone."""
    kept = installed.root.with_name("kept")
    shutil.copytree(installed.root, kept, symlinks=True, copy_function=copy_or_link)
    yield installed
    shutil.rmtree(installed.root, ignore_errors=True)
    kept.rename(installed.root)


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_a_second_run_waits_for_the_first_and_then_finishes_its_work(installed):
    assert installed.second_said.startswith("Waiting for another run")
    assert "Making" not in installed.second_said
    assert installed.runs() == ""


def lose_python(checkout):
    checkout.script().PYTHON.unlink()


def upgrade_python(checkout):
    (checkout.venv / "installed.json").unlink()
    edit(checkout.venv / "pyvenv.cfg", f"version = 3.{sys.version_info.minor}.", "version = 3.1.")


def change_processor(checkout):
    stamp = checkout.venv / "installed.json"
    stamp.write_text(json.dumps(json.loads(stamp.read_text()) | {"machine": "vax"}))


def stop_at(damage):
    def interrupt(checkout):
        (checkout.venv / "installed.json").write_text('{"pins": ')
        damage(checkout)

    return interrupt


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lose_python, "is gone"),
        (upgrade_python, "has changed"),
        (change_processor, "another processor"),
        (stop_at(lambda c: shutil.rmtree(c.file("pip-*.dist-info"))), "incomplete"),
        (stop_at(lambda c: c.file("till.py").unlink()), "incomplete"),
        (stop_at(lambda c: c.file("till.py").write_text("")), "incomplete"),
        (stop_at(lambda c: c.file("till-*/RECORD").unlink()), "incomplete"),
        (stop_at(lambda c: c.file("till-*/RECORD").write_text("till.py,,\n")), "incomplete"),
    ],
    ids=["gone", "upgraded", "processor", "no pip", "lost", "empty", "no record", "unfinished"],
)
def test_damage_is_noticed(checkout, damage, cause):
    damage(checkout)
    assert not checkout.script().is_installed(set())
    assert cause in checkout.script().fault()


def test_a_moved_checkout_is_made_again_with_its_extras(checkout):
    moved = Checkout(checkout.root.rename(checkout.root.with_name("moved")))
    assert "Making .venv again, since its folder has moved." in moved.runs()
    assert moved.file("more.py").is_file()
    assert moved.script().is_installed({"more"})


def test_an_install_that_cannot_be_fetched_leaves_the_casino_working(checkout):
    edit(checkout.root / "constraints.txt", "till==1", "till==2")
    failed = checkout.start("run")
    out, err = failed.communicate(timeout=150)
    assert (failed.returncode, out) == (1, "")
    assert err.endswith("The set-up failed, for the reason above. The next run tries again.\n")
    edit(checkout.root / "constraints.txt", "till==2", "till==1")
    assert checkout.runs() == ""


@needs_posix("a PATH with sh's tools and no Python")
def test_without_a_python_it_says_where_to_get_one(checkout, tmp_path):
    lose_python(checkout)
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    done = subprocess.run(
        checkout.root / "scripts/run", env={"PATH": tmp_path}, capture_output=True
    )
    assert done.returncode == 1
    assert done.stderr.startswith(b"The casino needs Python 3.11 or later. Install it from")
