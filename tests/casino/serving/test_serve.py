"""The `casino` command, as a new user meets it."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.people import PASSWORD
from tests.support.server import Casino
from tests.support.systems import is_private, needs_posix


def test_it_needs_no_set_up_and_stops_cleanly(tmp_path):
    casino = Casino(tmp_path)
    casino.may_fork = False
    try:
        visitor = casino.start().visitor()
        assert visitor.get("/healthz").status_code == 200
        assert "House roulette" in visitor.get("/").text
        for path in ("casino/css/base.css", "admin/css/base.css"):
            assert visitor.get(f"/static/{path}").status_code == 200
        assert "Nothing here" in visitor.get("/no-such-page").text  # so DEBUG is off
        casino.guest("Ana").at_table("wheel")
        assert casino.stop(signal.SIGINT) == 0
    finally:
        casino.close()
    assert casino.output.endswith("The casino has stopped.\n")
    assert not casino.has_logged_an_error
    assert is_private(tmp_path / "data" / "secret-key")


@needs_posix("a shell's background job")
def test_it_stops_on_an_interrupt_even_as_a_scripts_background_job(casino):
    casino.command = ("sh", "-c", 'trap "" INT; exec "$@"', "sh", *casino.command)
    assert casino.start().stop(signal.SIGINT) == 0


def test_the_usage_is_written_even_where_the_terminal_lacks_its_letters(tmp_path):
    casino = Casino(tmp_path)
    casino.env |= {"LANGUAGE": "ca", "PYTHONIOENCODING": "ascii"}
    done = casino.run("--help")
    assert (done.returncode, done.stderr) == (0, "")
    assert "changepassword" in done.stdout


def test_it_starts_without_the_slow_library_for_workbooks(casino):
    casino.env["PYTHONPROFILEIMPORTTIME"] = "1"
    assert casino.start().is_ready()
    assert "casino.report.downloads" in casino.output
    assert "openpyxl" not in casino.output


def test_the_one_time_link_makes_the_first_staff_account(casino):
    link, host, latecomer = casino.start().setup_link, casino.visitor(), casino.visitor()
    assert host.get("/setup/guess/").status_code == 404
    form = {"username": "boss", "password1": PASSWORD, "password2": PASSWORD}
    assert "not a number" in host.post(link, **form, brent_price="dear").text
    assert host.post(link, **form, brent_price="100,00").status_code == 302
    assert latecomer.post(link, **form | {"username": "intruder"}).status_code == 404
    casino.stop()
    assert casino.start().setup_link is None
    assert "2.50%" in host.get("/reports/earnings/").text  # the login outlives a restart


def test_a_port_in_use_gets_a_plain_message(casino):
    done = casino.start().run("serve", "--port", str(casino.port))
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"Port {casino.port} is already in use. Choose another with --port.\n"


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["dance"], {}, "no command “dance”"),
        (["serve", "--port", "99999"], {}, "0 to 65535"),
        (["verify", "missing.jsonl"], {}, "Cannot read missing.jsonl"),
        (["report"], {"CASINO_TIME_ZONE": "Mars/Olympus"}, "“Mars/Olympus” is not a time zone"),
        (["report"], {"CASINO_DATA_DIR": f"{__file__}/casino"}, "cannot be used"),
        (["report"], {"CASINO_DATABASE_URL": "postgres://u@127.0.0.1:port/x"}, "Write CASINO"),
        (["report"], {"CASINO_DATABASE_URL": "mysql://x"}, "must start with postgres://"),
    ],
)
def test_a_mistake_gets_one_clear_message(casino, arguments, variables, cause):
    casino.env |= variables
    done = casino.run(*arguments)
    assert done.returncode != 0
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.own_database
def test_migrating_keeps_a_copy_and_puts_the_triggers_back(casino):
    def triggers(statement=None):
        with closing(sqlite3.connect(casino.folder / "data" / "casino.sqlite3")) as database:
            database.executescript(statement or "")
            return set(database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'"))

    manage = [sys.executable, Path(__file__).parents[3] / "manage.py"]
    installed = triggers()
    subprocess.run([*manage, "migrate", "sessions", "zero", "-v0"], env=casino.env, check=True)
    assert triggers("DROP TRIGGER cashier_transfer_no_update") < installed
    assert casino.run("audit").returncode == 0
    assert triggers() == installed
    assert len(list((casino.folder / "data").glob("before-migration-*.sqlite3"))) == 1
