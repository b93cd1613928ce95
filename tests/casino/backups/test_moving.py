"""From one database to the other, and from one release to the next."""

from datetime import time

from tests.support.backups import FIRST_BACKUP
from tests.support.nights import behind

NIGHTS = """
import time_machine
from django.utils import timezone
from nights.desk.top_ups import give_top_up
from nights.scoring import raffle
from tests.support.standing import with_a_point
from tests.support.volunteers import SMALL, on_duty
night = opened(offers=[SMALL], raffle_prizes=["Cistell d’ametlles"], chips_per_ticket=100_00)
zoe = arrived(night, "Zoe", document="AB1234567")
give_top_up(zoe.ticket, SMALL, "tap", on_duty(night, "Pau").user)
raffle.draw(ended(night), "42", HOST)
zoe = arrived(opened("summer", minutes=60), "Zoe")
with time_machine.travel(timezone.now(), tick=False) as clock:
    with_a_point("summer-craps", clock, zoe)
"""
AWKWARD = [
    r"""UPDATE accounts_player SET address = 'tab	quote '' \N \. 100% ñ 🎲' || char(13, 10),
        last_seen = '2026-10-25 00:59:59.999999', left_at = '1999-01-01 00:00:00.000001',
        birth_date = '1900-02-28', is_muted = 1""",
    "UPDATE cashier_cashierpolicy SET day_starts = '05:30:00.000007'",
    "UPDATE cashier_cashierpolicy SET purchase_limit = 9223372036854775807",
    r"""INSERT INTO accounts_staffaction (at, action, subject, reason, before, after)
        VALUES ('2026-01-01 00:00:00', 'Added', '', '', 'null',
        '{"z": [0.1, 2.0, 1e-7, 9007199254740993, true, null], "é": "\ud83c\udfb2 \\ \" \n"}')""",
    "INSERT INTO cashier_brentprice VALUES (7000, '2001-01-01', 1)",
    "DELETE FROM cashier_brentprice WHERE id = 7000",
]


def test_every_row_reaches_postgresql_and_comes_back(empty, tmp_path):
    first, moved, back = (empty(each).upgrade() for each in ("sqlite", "postgresql", "sqlite"))
    first.does("restore", FIRST_BACKUP)  # through a later migration, which adds binary values
    restored = first.contents()
    assert len(restored["later_portrait"]) == len(restored["accounts_player"]) > 0
    behind(first, NIGHTS)
    for statement in AWKWARD:
        first.sql(statement)
    everything = first.contents()
    assert len(everything["nights_ticket"]) == 2
    assert len(everything["games_standingstake"]) == 1

    first.sql("INSERT INTO casino_secret VALUES ('secret-key', 'one that was since changed')")
    first.does("backup", tmp_path / "out.zip")
    moved.does("restore", tmp_path / "out.zip")
    assert moved.contents() == everything
    assert moved.sql("SELECT day_starts FROM cashier_cashierpolicy") == [(time(5, 30, 0, 7),)]
    assert moved.does("audit").startswith("ok")

    (moved.data / "secret-key").unlink()  # as on a machine that only takes the backups
    moved.does("backup", tmp_path / "back.zip")
    back.does("restore", tmp_path / "back.zip")
    assert back.contents() == moved.contents()

    for each in (moved, back):
        add = "INSERT INTO cashier_brentprice (date, price) VALUES ('2001-01-01', 1) RETURNING id"
        assert each.sql(add) == [(7001,)]
    for name in ("secret-key", "earnings.csv"):
        assert (back.data / name).read_text() == (first.data / name).read_text()
    assert len((back.data / "earnings.csv").read_text().splitlines()) > 1

    older = empty()
    assert "newer version of the casino (later.0001" in older.refuses(
        "restore", tmp_path / "back.zip"
    )
    assert not (older.data / "casino.sqlite3").exists()
    del moved.env["DJANGO_SETTINGS_MODULE"]
    assert "newer version" in moved.refuses("backup", tmp_path / "partial.zip")


def test_the_backup_before_an_upgrade_migrates_nothing(empty, vendor, tmp_path):
    casino, again = empty(vendor), empty()
    casino.does("restore", FIRST_BACKUP)
    before = casino.contents()

    casino.upgrade().does("backup", tmp_path / "before.zip")

    assert casino.contents() == before
    again.does("restore", tmp_path / "before.zip")  # so the upgrade can be undone
    assert again.contents() == before
    if vendor == "postgresql":  # whose tables are migrated in place
        casino.does("restore", tmp_path / "before.zip", "--replace")
        assert len(casino.contents()["later_portrait"]) == len(before["accounts_player"])
