"""A command that is run twice is done once, and says that nothing was left to do."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import get_commands

from accounts.models import StaffAction
from casino.files.kinds import IMPORTS
from tests.support.commands import run
from tests.support.nights import arrived, planned

FILES = {
    "exclusions": "document,name\n12345678Z,Ana Ejemplo\n",
    "brent": "date,price\n2026-06-12,80.25\n",
    "earnings": "date,commissions,bets\n2026-06-12,12.50,-40.25\n",
    "floor": "[house]\ncapacity = 77\n",
    "night": '[night]\nslug = "autumn"\nname = "Autumn"\n',
    "guests": "Núria Exemple\n",
}


def test_every_command_that_changes_something_is_tried():
    ours = {name for name, app in get_commands().items() if app.startswith("casino")}
    only_read = {"audit", "export", "odds", "replay", "report", "slots_example", "verify"}
    elsewhere = {"serve", "start_afresh"}  # see `loss/test_opening.py`
    assert ours - only_read - elsewhere == {"import", "close_day", "backup", "restore", "night"}


@pytest.mark.parametrize("kind", IMPORTS)
def test_import(house, tmp_path, kind):
    (file := tmp_path / "file").write_text(FILES[kind])
    night = ["--night", planned().slug] if IMPORTS[kind].of_a_night else []
    first, second = run("import", kind, file, *night), run("import", kind, file, *night)
    assert (first.status, second.status, StaffAction.objects.count()) == (0, 0, 1)
    assert ["Nothing to change" in each.out for each in (first, second)] == [False, True]


def test_close_day(house):
    first, second = run("close-day", "--now"), run("close-day", "--now")
    assert first.out.startswith("Closed 2026-07-10")
    assert (second.status, second.out, StaffAction.objects.count()) == (0, "", 1)
    assert "There was no day to close." in second.err


def test_a_night(house):
    night = planned(minutes=60, raffle_prizes=["Hamper"])
    assert [run("night", "open", "spring").out for _run in range(2)] == [
        "Spring night is open.\nLast orders: 10 Jul, 22:00\n",
        "Spring night is already open.\nLast orders: 10 Jul, 22:00\n",
    ]
    arrived(night, "Ana")
    assert [run("night", "end", "spring").out for _run in range(2)] == [
        "Last orders have been called.\nSpring night is over.\n",
        "Last orders had already been called.\nSpring night is over.\n",
    ]
    first, second = run("night", "raffle", "spring"), run("night", "raffle", "spring")
    assert (first.out, first.err) == (second.out, "")
    assert second.err == "The raffle had already been drawn.\n"
    assert StaffAction.objects.count() == 3


def test_imports_at_once_then_a_backup_and_a_restore(casino, new_casino, tmp_path):
    def imported(_run):
        return casino.run("import", "brent", "-", stdin=FILES["brent"]).stdout

    with ThreadPoolExecutor() as terminals:
        assert sorted(terminals.map(imported, range(2))) == [
            "Added 1, changed 0; 0 already on file.\n",
            "Nothing to change: 1 already on file.\n",
        ]
    file, other = tmp_path / "tonight.zip", new_casino()
    assert casino.run("backup", file).returncode == 0
    taken = file.read_bytes()
    assert "--replace" in casino.run("backup", file).stderr
    assert file.read_bytes() == taken
    assert other.run("restore", file).returncode == 0
    assert "already has data" in other.run("restore", file).stderr
    assert other.sql("SELECT count(*) FROM accounts_staffaction") == [(1,)]
