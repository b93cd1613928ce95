import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.audit_trail import Attribution
from accounts.models import StaffAction
from cashier.counter import buy_chips
from cashier.days import open_day
from cashier.earnings import earnings_on
from cashier.models import BrentPrice, CashierPolicy, ClosedDay, DaySheet, Transfer
from casino.actions.closing import close_early, close_ended_days, write_earnings_file
from casino.report.figures import report_on
from casino.report.period import Period
from casino.setup.opening import open_new_casino
from core.money import format_amount
from core.refusals import Refusal
from tests.support.commands import run
from tests.support.house import Worker, guest, joined
from tests.support.server import wait_until

FRIDAY, SATURDAY, SUNDAY = (date(2026, 7, day) for day in (10, 11, 12))
SIX_ON_SATURDAY = datetime(2026, 7, 11, 4, tzinfo=UTC)
SECOND = timedelta(seconds=1)
HEADER = "date,commissions,bets,total\n"
FRIDAYS_LINE = "2026-07-10,3.00,-26.00,-23.00\n"
MANAGER = Attribution(None, "A quiet night")


@pytest.fixture
def earnings_csv(tmp_path, monkeypatch):
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path))
    return tmp_path / "earnings.csv"


def records():
    return list(ClosedDay.objects.order_by("date").values_list("date", "commissions", "bets"))


def report(day):
    return report_on(Period.ending(day))


class TestByTheClock:
    def test_a_day_closes_when_it_ends_and_only_once(self, evening, clock):
        clock.move_to(SIX_ON_SATURDAY - SECOND)
        assert close_ended_days() == []
        clock.shift(SECOND)
        assert [day.date for day in close_ended_days()] == [FRIDAY]
        assert close_ended_days() == []
        assert records() == [(FRIDAY, 3_00, -26_00)]

    def test_the_quiet_days_of_a_downtime_wait_to_be_asked_for(self, evening, clock, earnings_csv):
        clock.shift(timedelta(days=4))
        close_ended_days()
        assert earnings_csv.read_text() == HEADER + FRIDAYS_LINE
        run("close-day")
        quiet = "".join(f"2026-07-{day},0.00,0.00,0.00\n" for day in (11, 12, 13))
        assert earnings_csv.read_text() == HEADER + FRIDAYS_LINE + quiet

    def test_a_late_close_leaves_out_what_came_after_the_end(self, evening, clock):
        before = report(FRIDAY)
        clock.move_to(SIX_ON_SATURDAY)
        joined("Cy", buys="200")
        close_ended_days()
        after = report(FRIDAY)
        assert (after.earned, after.books, after.visitors) == (before.earned, before.books, 2)
        assert report(SATURDAY).books.opening_capital == after.books.closing.capital

    @pytest.mark.parametrize(
        ("day", "begins", "hours"),
        [
            (date(2026, 3, 28), datetime(2026, 3, 28, 5, tzinfo=UTC), 23),
            (date(2026, 10, 24), datetime(2026, 10, 24, 4, tzinfo=UTC), 25),
        ],
    )
    def test_the_days_on_which_the_clocks_change(self, db, clock, day, begins, hours):
        clock.move_to(begins)
        open_new_casino()
        ana = joined("Ana")
        for hour in range(hours):
            clock.move_to(begins + timedelta(hours=hour + 1) - SECOND)
            buy_chips(ana, 10_00, f"hour-{hour}")
            assert close_ended_days() == []
        clock.shift(SECOND)
        buy_chips(ana, 10_00, "the-next-day")
        close_ended_days()
        assert records() == [(day, hours * 20, 0)]
        closed = report(day)
        assert closed.span == (begins, begins + timedelta(hours=hours))
        assert [hour.earned.commissions for hour in closed.hours] == [20] * hours
        assert len({hour.name for hour in closed.hours}) == hours

    def test_a_round_that_spans_the_close_counts_when_it_settles(self, house, clock):
        clock.move_to(SIX_ON_SATURDAY - SECOND)
        ana, table = guest("Ana"), Worker("wheel")
        table.do(ana, "bet", spot="red", stake="10", seed=table.seed_for_pocket(0))
        clock.shift(SECOND)
        close_ended_days()
        table.do(ana, "ready")
        friday, saturday = report(FRIDAY), report(SATURDAY)
        assert (friday.earned.bets, friday.play.rounds) == (0, 0)
        assert (saturday.earned.bets, saturday.play.staked) == (10_00, 10_00)
        assert (friday.books.closing.at_stake, saturday.books.closing.at_stake) == (10_00, 0)
        assert (friday.books.reconcile, saturday.books.reconcile) == (True, True)

    def test_a_clock_that_is_put_back_reopens_nothing(self, evening, clock):
        clock.move_to(SIX_ON_SATURDAY)
        close_ended_days()
        clock.shift(-timedelta(hours=3))
        joined("Cy", buys="200")
        assert Transfer.objects.latest("pk").day == SATURDAY


class TestEarly:
    def test_what_follows_belongs_to_the_next_day(self, evening, clock, earnings_csv):
        clock.shift(SECOND)
        assert close_early(FRIDAY, MANAGER).total == -23_00
        joined("Cy", buys="200")
        assert earnings_csv.read_text() == HEADER + FRIDAYS_LINE
        saturday = report(open_day())
        assert (saturday.day.date, saturday.earned.total, saturday.visitors) == (SATURDAY, 4_00, 1)
        assert (saturday.span[0], len(saturday.hours)) == (timezone.now(), 9 + 24)
        assert report(FRIDAY).visitors == 2

    def test_it_is_recorded_once(self, evening):
        close_early(FRIDAY, MANAGER)
        assert close_early(FRIDAY, MANAGER) is None
        action = StaffAction.objects.get(action="Closed the day early")
        assert (action.reason, action.subject) == ("A quiet night", "closedday 2026-07-10")
        assert action.after["total"] == "-23.00"

    def test_the_next_day_cannot_be_closed_until_the_clock_is_in_it(self, house, clock):
        close_early(FRIDAY, MANAGER)
        with pytest.raises(Refusal, match="2026-07-11 has not begun"):
            close_early(SATURDAY, MANAGER)
        clock.move_to(SIX_ON_SATURDAY)
        close_early(SATURDAY, MANAGER)
        assert open_day() == SUNDAY

    def test_the_days_before_it_are_closed_first(self, house, clock):
        clock.shift(timedelta(days=2))
        close_early(SUNDAY, MANAGER)
        assert [record[0] for record in records()] == [FRIDAY, SATURDAY, SUNDAY]


class TestAClosedDay:
    def test_no_later_price_or_setting_changes_it(self, house):
        BrentPrice.objects.create(date=date(2026, 7, 8), price=100_00)
        close_early(FRIDAY, MANAGER)
        before = report(FRIDAY)
        BrentPrice.objects.update(price=40_00)
        BrentPrice.objects.create(date=FRIDAY, price=60_00)
        CashierPolicy.objects.update(brent_factor=300, day_starts=time(9))
        after = report(FRIDAY)
        assert (after.rates, after.prices) == ([2_50], [100_00])
        assert (after.span, after.hours) == (before.span, before.hours)
        assert earnings_on(FRIDAY).rate.rate == 2_50

    @pytest.mark.parametrize(("model", "field"), [(ClosedDay, "bets"), (DaySheet, "capital")])
    def test_the_database_refuses_to_change_it(self, house, model, field):
        close_early(FRIDAY, MANAGER)
        with pytest.raises(IntegrityError), transaction.atomic():
            model.objects.update(**{field: 1})


class TestTheFile:
    def test_it_holds_imported_days_too(self, evening, earnings_csv):
        figures = {"commissions": 1_50, "bets": -50, "closed_at": timezone.now()}
        ClosedDay.objects.create(date=date(2025, 1, 2), is_imported=True, **figures)
        close_early(FRIDAY, MANAGER)
        assert earnings_csv.read_text() == HEADER + "2025-01-02,1.50,-0.50,1.00\n" + FRIDAYS_LINE

    def test_a_failed_write_spoils_nothing_and_is_made_good(
        self, evening, earnings_csv, monkeypatch
    ):
        def full_disk(descriptor):
            raise OSError(28, "No space left on device")

        write_earnings_file()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full_disk)
            done = run("close-day", "--now")
        assert (done.status, "out of date" in done.err) == (1, True)
        assert (earnings_csv.read_text(), len(records())) == (HEADER, 1)
        assert run("close-day").status == 0
        assert earnings_csv.read_text() == HEADER + FRIDAYS_LINE


class TestTheCommand:
    def test_it_closes_only_what_has_ended(self, evening, clock):
        assert "no day to close" in run("close-day").err
        clock.move_to(SIX_ON_SATURDAY)
        done = run("close-day")
        assert done.out == "Closed 2026-07-10: commissions 3.00, bets -26.00, total -23.00.\n"
        assert "The open day is 2026-07-11" in done.err

    def test_now_twice_closes_one_day(self, evening):
        assert [run("close-day", "--now").status for _ in range(2)] == [0, 0]
        assert records() == [(FRIDAY, 3_00, -26_00)]


def test_a_server_catches_up_by_itself(casino, database_server):
    """The casino is opened three days ago, by a process whose clock says so."""
    then = datetime.now(UTC) - timedelta(days=3)
    script = (
        f"import time_machine; time_machine.travel({then.timestamp()}).start();"
        "from casino.cli import main; main()"
    )
    if database_server:
        casino.env["CASINO_DATABASE_URL"] = database_server.new_database()
    else:
        shutil.rmtree(casino.folder / "data")
    casino.launch([casino.command[0], "-c", script, "report"])
    assert casino.process.wait(60) == 0
    file = casino.start().folder / "data" / "earnings.csv"
    wait_until(file.exists)
    assert len(file.read_text().splitlines()) == 1 + 1  # the day of its opening


def test_no_purchase_lands_on_a_day_that_another_process_closes(casino):
    ana = casino.start().guest("Ana", buys="1")
    with ThreadPoolExecutor() as pool:
        closers = [pool.submit(casino.run, "close-day", "--now") for _ in range(2)]
        purchases = 0
        while not all(closer.done() for closer in closers):
            purchases += ana.buy("0.02").is_redirect  # of which 0.01 is commission
    (line,) = "".join(closer.result().stdout for closer in closers).splitlines()
    both = json.loads(casino.run("report", "--json", "--from", line.split()[1][:-1]).stdout)
    assert both["commissions"] == format_amount(2 + purchases)
    assert casino.run("audit").returncode == 0
