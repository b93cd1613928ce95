import time
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import door
from accounts.doorkeeper import Doorkeeper
from accounts.models import Attempts, Player
from accounts.throttle import PERIOD, forget_old_attempts
from core import crowd
from tests.support.house import joined, presence, set_floor

HOUR = 3600


@pytest.fixture
def laptop(house, clock, monkeypatch):
    class Laptop:
        set_by = 0

        def wait(self, minutes):
            for _round in range(3 * minutes):
                clock.shift(20)
                self.keeper.make_rounds()

        def sleep(self, seconds):
            clock.shift(seconds)

        def set_clock(self, seconds):
            clock.shift(seconds)
            self.set_by += seconds

    made = Laptop()
    monkeypatch.setattr("core.steady_clock.monotonic", lambda: time.time() - made.set_by)
    made.keeper = Doorkeeper()
    return made


@pytest.mark.parametrize(
    ("what", "seconds"), [("sleep", HOUR), ("set_clock", HOUR), ("set_clock", -HOUR)]
)
def test_nobody_loses_their_place_and_the_idle_time_starts_afresh(laptop, what, seconds):
    set_floor(capacity=1)
    ana, ben, cat = (joined(name) for name in ("Ana", "Ben", "Cat"))
    getattr(laptop, what)(seconds)
    door.make_rounds()  # as a member of staff may cause, before the keeper has woken
    laptop.keeper.make_rounds()
    laptop.wait(14)
    assert [presence(each) for each in (ana, ben, cat)] == ["inside", "waiting", "waiting"]
    assert [door.place_in_line(each) for each in (ben, cat)] == [1, 2]
    laptop.wait(2)
    assert {presence(each) for each in (ana, ben, cat)} == {"away"}


@pytest.mark.parametrize("seconds", [-HOUR, HOUR])
def test_a_clock_that_is_put_right_at_once_changes_nobodys_idle_time(laptop, seconds):
    ana = joined("Ana")
    laptop.set_clock(seconds)
    door.mark_seen([ana.pk])
    laptop.set_clock(-seconds)
    laptop.keeper.make_rounds()
    laptop.wait(14)
    assert presence(ana) == "inside"
    laptop.wait(2)
    assert presence(ana) == "away"


def test_nor_does_it_if_one_workers_keeper_sees_it_and_anothers_does_not(laptop):
    ana, other = joined("Ana"), Doorkeeper()
    laptop.wait(1)
    other.make_rounds()
    laptop.set_clock(-HOUR)
    laptop.keeper.make_rounds()
    laptop.set_clock(HOUR)
    other.make_rounds()
    assert presence(ana) == "inside"


def test_places_are_kept_even_if_the_first_round_after_a_sleep_fails(laptop, monkeypatch):
    def fail(now):
        raise OperationalError

    ana = joined("Ana")
    laptop.sleep(HOUR)
    with monkeypatch.context() as patch:
        patch.setattr(door, "make_rounds", fail)
        with pytest.raises(OperationalError):
            laptop.keeper.make_rounds()
    laptop.wait(1)
    assert presence(ana) == "inside"


def test_a_clock_put_back_delays_neither_a_visit_nor_its_reminder(laptop):
    joined("Ana")
    laptop.set_clock(-5 * HOUR)
    laptop.keeper.make_rounds()
    ana, now = Player.objects.get(), timezone.now()
    assert now - timedelta(minutes=1) < ana.visit_counted_from <= now
    assert ana.visit_started_at == now + timedelta(hours=5)  # what the clock said then
    assert ana.remind_at == now + timedelta(hours=1)


def test_a_clock_put_back_does_not_keep_an_address_out(laptop):
    Attempts.objects.create(kind="login", address="192.0.2.1", until=timezone.now() + PERIOD)
    forget_old_attempts()
    assert Attempts.objects.exists()
    laptop.set_clock(-HOUR)
    forget_old_attempts()
    assert not Attempts.objects.exists()


@pytest.mark.parametrize(("minutes", "is_urgent"), [(2, False), (14, True)])
def test_in_a_crowd_a_page_keeps_a_place_and_writes_only_if_it_is_urgent(
    laptop, monkeypatch, minutes, is_urgent
):
    monkeypatch.setattr(crowd, "open_sockets", set(range(crowd.SOCKETS_IN_A_CROWD)))
    ana, ben = joined("Ana"), joined("Ben")
    laptop.wait(minutes)
    ana.refresh_from_db()
    with CaptureQueriesContext(connection) as asked:
        door.notice(ana)
    assert any("UPDATE" in each["sql"] for each in asked) == is_urgent
    laptop.wait(14)
    assert (presence(ana), presence(ben)) == ("inside", "away")
