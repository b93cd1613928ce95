"""When the casino takes a backup by itself, where it goes, and which are kept."""

import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from filelock import FileLock

from accounts.models import User
from casino.actions.closing import close_ended_days
from casino.backups import automatic
from casino.backups.schedule import BackupSchedule
from casino.config import environment
from casino.models import Receipt
from casino.storage import archive, databases, series
from casino.storage.series import BackupKind
from core.refusals import Refusal
from tests.support.backups import FIRST_BACKUP
from tests.support.commands import run

INTERVAL = 600


@pytest.fixture
def server(house, settings, monkeypatch, tmp_path):
    """A schedule with a clock to turn. No other process sees this database, so none copies it."""

    def label_alone(path, marks):
        manifest = archive.read_manifest(FIRST_BACKUP).model_copy(update={"marks": marks})
        archive.pack(manifest, tmp_path / "pages", path)

    def beat(seconds=0):
        steady.now += seconds
        schedule._beat(INTERVAL)
        return [(entry.number, entry.kind) for entry in series.stored()]

    (tmp_path / "pages").touch()
    settings.BACKUP_MINUTES, schedule, steady = (
        INTERVAL / 60,
        BackupSchedule(),
        SimpleNamespace(now=1),
    )
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(automatic, "back_up", label_alone)
    monkeypatch.setattr(automatic, "_check_free_space", lambda: None)
    monkeypatch.setattr(schedule, "_take_in_a_child", automatic.take_next)
    monkeypatch.setattr(
        "casino.backups.schedule.time", SimpleNamespace(monotonic=lambda: steady.now)
    )
    return SimpleNamespace(beat=beat, schedule=schedule)


def someone_acts():
    Receipt.objects.create(digest=str(Receipt.objects.count()))
    User.objects.create(username=f"guest{User.objects.count()}")


def test_one_is_taken_each_interval_in_which_something_changed(server):
    assert server.beat() == [(1, "play")]
    assert server.beat(5 * INTERVAL) == [(1, "play")]
    someone_acts()
    assert len(server.beat()) == 2
    someone_acts()
    assert len(server.beat(INTERVAL - 1)) == 2
    assert len(server.beat(1)) == 3


def test_a_days_close_waits_for_no_interval(server, clock):
    server.beat()
    clock.shift(timedelta(days=3))
    close_ended_days()
    assert server.beat() == server.beat(INTERVAL) == [(2, "close"), (1, "play")]


def test_the_truly_newest_are_kept_however_the_clock_jumps(server, clock):
    clock.shift(timedelta(days=1))
    close_ended_days()
    server.beat()
    for days in (400, -800, 30, -30, 0, 7, -365, -1, -1):
        clock.shift(timedelta(days=days))
        someone_acts()
        kept = server.beat(INTERVAL)
    assert kept == [*((number, "play") for number in range(10, 4, -1)), (1, "close")]
    assert series.latest().path.name.startswith("000010-")


def test_a_backup_that_was_cut_short_is_not_the_latest_and_is_taken_again(server):
    server.beat()
    someone_acts()
    server.beat(INTERVAL)
    series.latest().path.write_bytes(series.latest().path.read_bytes()[:-9])
    assert series.latest().path.name.startswith("000001-")
    assert server.beat(INTERVAL)[0] == (3, "play")


def test_a_worker_leaves_it_to_the_one_that_is_taking_it(server):
    series.make(series.folder())
    with FileLock(series.folder() / "lock"):
        assert server.beat() == []
    (series.folder() / ".casino-unfinished-x").mkdir()  # and that one was killed
    assert (server.schedule.failure, server.beat()) == (None, [(1, "play")])
    assert not list(series.folder().glob(".casino-*"))


def test_another_casinos_backups_are_set_aside_and_not_pushed_out(server, clock):
    server.beat()
    theirs = series.latest().path.read_bytes()
    MigrationRecorder.Migration.objects.update(applied=timezone.now() + timedelta(days=9))
    assert server.beat(INTERVAL) == [(1, "play")]
    assert [each.read_bytes() for each in series.folder().glob("earlier-*/*")] == [theirs]


def test_a_nearly_full_disk_is_left_to_the_bets(house, monkeypatch, tmp_path):
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path))
    monkeypatch.setattr(databases, "sqlite_path", lambda: FIRST_BACKUP)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=60_000_000))
    with pytest.raises(Refusal, match="nearly full: 60 MB are free"):
        automatic.take_next(BackupKind.PLAY)
    assert series.stored() == []


def test_a_failure_deletes_nothing_and_is_tried_again_in_a_minute(server, monkeypatch):
    def no_room():
        raise Refusal("no_room", "No room.")

    server.beat()
    someone_acts()
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(automatic, "_check_free_space", no_room)
        assert server.beat(INTERVAL) == [(1, "play")]
    assert (len(server.beat(59)), str(server.schedule.failure)) == (1, "No room.")
    assert (len(server.beat(1)), server.schedule.failure) == (2, None)


def test_they_lie_outside_the_data_folder_only_if_nobody_has_chosen_it(monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: tmp_path / "casino")
    monkeypatch.delenv("CASINO_DATA_DIR")
    assert series.folder().parent == tmp_path / "casino-backups"
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path / "one"))
    assert series.folder() == tmp_path / "one" / "backups" / "sqlite"

    monkeypatch.setenv("CASINO_BACKUP_DIR", str(tmp_path / "shared"))
    first = series.folder()
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path / "two"))
    assert first != series.folder()
    assert first.parent == series.folder().parent == tmp_path / "shared"


@pytest.mark.parametrize("minutes", ["often", "-1", "nan", "inf"])
def test_an_interval_that_is_none_is_refused(monkeypatch, minutes):
    monkeypatch.setenv("CASINO_BACKUP_MINUTES", minutes)
    with pytest.raises(ImproperlyConfigured, match="a number of minutes"):
        environment.backup_minutes()


def test_a_day_closed_by_the_command_needs_no_server_for_its_backup(server):
    assert run("close-day", "--now").status == 0
    assert [entry.kind for entry in series.stored()] == ["close"]
