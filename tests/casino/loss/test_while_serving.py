"""A real server loses its files or its tables, with a guest at a table."""

import os
import re
import shutil

import pytest

from tests.support.backups import StoredCasino
from tests.support.loss import command_in, follow, stored_bytes
from tests.support.server import wait_until
from tests.support.systems import is_private, needs_posix

ACCOUNTS = "SELECT * FROM cashier_account ORDER BY 1"
OFTEN = "0.003"  # minutes


def backups_in(casino, kind="*"):
    return sorted((casino.folder / "data" / "backups").glob(f"*/*-{kind}.zip"))


@pytest.mark.own_database
@needs_posix("removing or emptying an open file")
def test_the_folder_is_removed_and_all_that_was_acknowledged_is_rescued(casino):
    data = casino.folder / "data"
    ana = casino.start().guest("Ana", buys="100")
    table = ana.at_table("wheel")
    table.do("bet", spot="red", stake="5.00")
    acknowledged = casino.sql(ACCOUNTS)

    shutil.rmtree(data)

    table.next("service", lambda message: not message["available"])  # without having to try
    assert table.ask("bet", spot="red", stake="5.00")["error"] == "unavailable"
    form = ana.buy("10")
    assert (form.status_code, "has not been confirmed" in form.text) == (503, True)
    assert ana.get("/healthz").text == "database lost\n"
    wait_until(lambda: "has been rescued" in casino.output)
    assert f"{data} has been removed or renamed." in casino.output

    hosts = ana.get("/admin/").text
    assert command_in(casino.output, "restore") in hosts
    for sheet in re.findall(r'href="(/static/[^"]+)"', hosts):
        assert ana.get(sheet).status_code == 200
    guests = ana.http.get("/", headers={"X-Forwarded-For": "192.0.2.7"}).text
    assert "Please tell the host" in guests
    assert "are safe" not in guests
    assert str(casino.folder) not in guests

    assert casino.stop() == 0
    assert not data.exists()
    assert casino.output.count("ERROR") <= 1  # the writer's, so the advice stays on the screen
    assert command_in(casino.run("audit").stderr, "restore") == command_in(casino.output, "restore")
    follow(casino, casino.output, "restore")
    assert casino.sql(ACCOUNTS) == acknowledged


@pytest.mark.own_database
@needs_posix("removing or emptying an open file")
def test_backups_are_taken_during_play_and_the_latest_brings_back_an_emptied_file(casino):
    data = casino.folder / "data"
    casino.env["CASINO_BACKUP_MINUTES"] = OFTEN
    (data / "backups").write_text("in the way")
    staff, ana = casino.start().staff(), casino.guest("Ana", buys="100")
    wait_until(lambda: "The automatic backup has failed" in staff.get("/admin/").text)
    assert "Cannot write in" in staff.get("/admin/").text

    (data / "backups").unlink()
    (latest,) = wait_until(lambda: backups_in(casino, "play"), 60)
    wait_until(lambda: "has failed" not in staff.get("/admin/").text)
    assert latest.name in staff.get("/admin/").text
    assert is_private(latest)
    acknowledged = casino.sql(ACCOUNTS)

    os.truncate(data / "casino.sqlite3", 0)

    assert ana.buy("10").status_code == 503
    left = stored_bytes(data)
    wait_until(lambda: "The latest backup is from" in casino.output)
    assert "rescued" not in casino.output
    assert "may have been lost" in ana.http.get("/", headers={"X-Forwarded-For": "192.0.2.7"}).text
    assert casino.stop() == 0
    assert stored_bytes(data) == left
    assert str(latest) in command_in(casino.output, "restore")
    follow(casino, casino.output, "restore")
    assert casino.sql(ACCOUNTS) == acknowledged
    assert [each.read_bytes() for each in data.glob("before-restore-*-wal")] == left[1:]
    assert not (data / "database-lost").exists()


def test_postgresql_outlasts_its_folder_and_is_missed_when_emptied(postgres, redis, tmp_path):
    casino = StoredCasino(tmp_path, postgres.new_database())
    casino.env |= {"CASINO_REDIS_URL": redis.url, "CASINO_BACKUP_MINUTES": OFTEN}
    casino.env["CASINO_BACKUP_DIR"] = str(safe := tmp_path / "safe")
    safe.write_text("in the way, until play is over")
    try:
        staff, ana = casino.start("--workers", "2").staff(), casino.guest("Ana", buys="100")
        key = (casino.data / "secret-key").read_text()

        shutil.rmtree(casino.data)

        assert ana.buy("10").status_code == 302
        acknowledged = casino.sql(ACCOUNTS)
        safe.unlink()
        wait_until(lambda: "has been made again" in casino.output)
        assert "has been made again" in staff.get("/admin/").text
        assert (casino.data / "secret-key").read_text() == key
        taken = wait_until(lambda: list(safe.glob("*/*.zip")), 60)

        casino.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")

        wait_until(lambda: "has been emptied" in ana.get("/").text)
        assert ana.buy("10").status_code != 302
        assert casino.stop() == 0
    finally:
        casino.close()
    assert list(safe.glob("*/*.zip")) == taken  # one, between the two workers
    refusal = casino.run("audit").stderr
    assert "has been emptied. Nothing has been changed." in refusal
    assert not casino.tables()
    casino.sql("CREATE TABLE cashier_transfer (id int)")  # as if the emptying had missed one
    follow(casino, refusal, "restore")
    assert casino.sql(ACCOUNTS) == acknowledged
