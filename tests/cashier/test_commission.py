from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cashier.commission import price_warning, quote, rate_for_price, rate_on
from cashier.counter import buy_chips
from cashier.days import day_of, open_day
from cashier.models import BrentPrice, CashierPolicy, Transfer
from tests.support.house import joined

TODAY = date(2026, 7, 10)


@pytest.mark.parametrize(
    ("price", "rate"),
    [
        (80_00, 2_00),
        (95_29, 2_38),
        (80_19, 2_00),
        (80_20, 2_01),
        (81_00, 2_03),
        (9_12, 50),
        (250_00, 5_00),
    ],
)
def test_the_rate_is_a_fortieth_of_the_price_rounded_half_up_within_bounds(price, rate):
    assert rate_for_price(price, CashierPolicy()) == rate


@given(st.integers(1, 10**11), st.integers(0, 99_99))
def test_chips_are_rounded_down_and_the_rest_is_commission(money, rate):
    chips, commission = quote(money, rate)
    assert chips + commission == money
    assert chips * 100_00 <= money * (100_00 - rate) < (chips + 1) * 100_00


def test_the_price_is_the_latest_on_or_before_the_day(house):
    assert rate_on(TODAY).rate == 2_00
    for days, price in [(-9, 60_00), (-3, 100_00), (1, 120_00)]:
        BrentPrice.objects.create(date=TODAY + timedelta(days), price=price)
    assert rate_on(TODAY).rate == 2_50


def test_the_first_purchase_freezes_the_rate_for_the_business_day(house, clock):
    ana = joined("Ana")
    BrentPrice.objects.create(date=TODAY - timedelta(1), price=100_00)
    assert buy_chips(ana, 100_00, "first") == 97_50
    BrentPrice.objects.create(date=TODAY, price=120_00)
    clock.move_to(datetime(2026, 7, 11, 3, 59, 59, tzinfo=UTC))
    assert buy_chips(ana, 100_00, "before-six") == 97_50
    clock.shift(1)
    assert buy_chips(ana, 100_00, "at-six") == 97_00
    kept = Transfer.objects.filter(kind="purchase").order_by("pk").values_list("day", "rate")
    assert list(kept) == [(TODAY, 2_50), (TODAY, 2_50), (TODAY + timedelta(1), 3_00)]


def test_staff_are_warned_of_no_price_and_of_one_over_14_days_old(house):
    assert "no Brent price" in price_warning(TODAY)
    BrentPrice.objects.create(date=TODAY, price=80_00)
    assert price_warning(TODAY + timedelta(14)) is None
    assert "15 days old" in price_warning(TODAY + timedelta(15))


def test_staff_enter_a_price_with_a_decimal_comma(staff):
    form = {"date": "2026-07-10", "price": "95,29", "why": "Today"}
    assert "2.38%" in staff.post("/admin/cashier/brentprice/add/", form, follow=True).text
    assert BrentPrice.objects.get().price == 95_29


@pytest.mark.parametrize(
    ("day", "hours"), [(date(2026, 3, 28), 23), (date(2026, 10, 24), 25), (TODAY, 24)]
)
def test_a_business_day_follows_the_wall_clock(day, hours):
    midnight = datetime.combine(day, time(), UTC)
    assert sum(day_of(midnight + timedelta(hours=h), time(6)) == day for h in range(48)) == hours


def test_the_open_day_never_runs_backwards(house, clock):
    joined("Ana")
    clock.shift(timedelta(days=-2))
    assert open_day() == TODAY
