from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import StaffAction
from cashier.models import Transfer
from casino.actions.audit import audit
from core.refusals import Refusal
from games.last_orders import all_results_are_out, set_last_orders
from games.models import NightFloor, Round, Seat
from nights import course
from nights.models import Night
from nights.planning.tables import apply_night_table
from tests.support.house import Worker, guest
from tests.support.nights import HOST, arrived, ended, opened, planned, spin

pytestmark = pytest.mark.usefixtures("house")


def stage_after_keeping_time(night):
    course.keep_time()
    night.refresh_from_db()
    return night.stage


def refusal_of(step, *given):
    with pytest.raises(Refusal) as refused:
        step(*given, HOST)
    return refused.value.code


def test_a_planned_night_has_no_rounds_and_no_books():
    entries = Transfer.objects.count()
    planned()
    assert Worker("spring-roulette").round is None
    assert Transfer.objects.count() == entries


def test_opening_twice_opens_once(clock):
    night = opened(minutes=150)
    stale, entries = Night.objects.get(), Transfer.objects.count()
    clock.shift(60)
    assert not course.open_night(stale, HOST)
    assert stale.ends_at == night.opened_at + timedelta(minutes=150)
    assert Transfer.objects.count() == entries
    assert StaffAction.objects.filter(action="Opened a night").count() == 1


def test_one_night_at_most_is_on():
    opened()
    second = planned("summer")
    assert refusal_of(course.open_night, second) == "another_night"
    with pytest.raises(IntegrityError), transaction.atomic():
        NightFloor.objects.filter(pk=second.pk).update(stage="last-orders")


def test_a_night_whose_end_has_passed_does_not_open():
    night = planned(ends_at=timezone.now() - timedelta(minutes=1))
    assert refusal_of(course.open_night, night) == "invalid_date"


def test_last_orders_come_at_the_end_which_can_be_moved_until_then(clock):
    night = opened(minutes=60)
    assert refusal_of(course.move_the_end, night, timezone.now()) == "invalid_date"
    assert course.move_the_end(night, night.ends_at + timedelta(minutes=10), HOST)
    clock.shift(69 * 60 + 59)
    assert stage_after_keeping_time(night) == "open"
    clock.shift(1)
    assert stage_after_keeping_time(night) == "over"
    assert refusal_of(course.move_the_end, night, None) == "night_over"
    assert refusal_of(course.open_night, night) == "night_over"


def test_it_is_over_only_once_its_last_result_has_been_shown(clock):
    night = opened()
    marta, wheel, fruit = arrived(night, "Marta"), Worker("spring-roulette"), Worker("spring-fruit")
    fruit.do(marta, "insert", amount="40")
    wheel.do(marta, "bet", spot="red", stake="10", seed=wheel.seed_for_pocket(1))
    assert course.call_last_orders(night, HOST)
    assert not course.call_last_orders(night, HOST)
    assert stage_after_keeping_time(night) == "last-orders"
    assert fruit.ask(marta, "insert", amount="1")["error"] == "round_closed"
    spin(wheel, clock, 1, shown=False)
    assert stage_after_keeping_time(night) == "last-orders"
    clock.move_to(wheel.row.reveal_at)
    assert stage_after_keeping_time(night) == "over"
    assert marta.chips == 510_00
    assert not Seat.objects.exists()
    clock.shift(60)
    wheel.tick()
    fruit.tick()
    assert not Round.objects.unfinished().filter(table__night=night).exists()
    assert audit().first_difference is None


def test_a_night_that_is_over_never_changes():
    night = ended(opened())
    with pytest.raises(Refusal, match="never changes"):
        apply_night_table(night, {"slug": "roulette", "max_stake": "5"})
    for change in ({"name": "Other"}, {"stage": "open"}):
        with pytest.raises(IntegrityError), transaction.atomic():
            Night.objects.update(**change)


def test_the_houses_last_orders_and_a_nights_are_apart():
    night, ana = opened(), guest("Ana")
    marta = arrived(night, "Marta")
    set_last_orders(called=True)
    Worker("spring-roulette").do(marta, "bet", spot="red", stake="5")
    assert all_results_are_out()
    set_last_orders(called=False)
    course.call_last_orders(night, HOST)
    Worker("wheel").do(ana, "bet", spot="red", stake="5")
