"""The computer's date is wrong, or the casino has only had a long pause: it cannot tell which."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from accounts import door
from accounts.audit_trail import Attribution
from accounts.models import StaffAction
from cashier.commission import rate_on
from cashier.days import open_day
from cashier.models import BrentPrice, ClosedDay, DayRate, HourTally, Transfer
from casino.actions.adjusting import Adjustment, override_rate, post_correction
from casino.actions.audit import audit
from casino.actions.closing import Asked, close_early, close_ended_days
from casino.backups.automatic import current_marks
from casino.files.brent_feed import claim_todays_fetch
from casino.report.figures import report_on
from casino.report.period import Period
from casino.report.wrong_date import date_warning
from casino.serving.housekeeping import forget_expired_logins
from casino.setup.opening import open_new_casino
from casino.storage import archive, series
from games.models import Round, Table, TableTally
from tests.support.commands import run
from tests.support.house import Worker, guest, joined, set_floor

FRIDAY, SATURDAY, SUNDAY = (date(2026, 7, day) for day in (10, 11, 12))
EVENING = datetime(2026, 7, 10, 19, tzinfo=UTC)
SIX_ON_SATURDAY = datetime(2026, 7, 11, 4, tzinfo=UTC)
DAY, WEEKS = timedelta(days=1), timedelta(weeks=3)
LATER = FRIDAY + WEEKS
STAFF = Attribution(None, "A reason")
PAGE, CLOSE = "/reports/earnings/", "/reports/earnings/close/"
HEADER, FRIDAYS_LINE = "date,commissions,bets,total\n", "2026-07-10,3.00,-26.00,-23.00\n"


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path))


def closed_days():
    return list(ClosedDay.objects.order_by("date").values_list("date", flat=True))


def days_stored():
    models = (Transfer, DayRate, HourTally, TableTally, Round)
    found = {day for model in models for day in model.objects.values_list("day", flat=True)}
    return found - {None}


def day_of_a_purchase(nickname="Cy"):
    joined(nickname, buys="200", born=date(1960, 1, 1))
    return Transfer.objects.latest("pk").day


def report(day):
    return report_on(Period.ending(day))


def put_right(clock):
    clock.move_to(EVENING + timedelta(minutes=30))


class TestWeeksAheadWithNoPlay:
    @pytest.mark.parametrize(
        "command",
        ["report", "close-day", "close-day --now", "export earnings", "audit"],
    )
    def test_a_command_moves_nothing(self, evening, clock, command):
        clock.shift(WEEKS)
        run(*command.split())
        put_right(clock)
        assert (closed_days(), days_stored()) == ([], {FRIDAY})
        assert (day_of_a_purchase(), date_warning()) == (FRIDAY, None)

    def test_nor_do_the_pages(self, evening, staff, clock):
        clock.shift(timedelta(days=10))  # within the life of a login
        for path in (PAGE, "/reports/earnings.csv", "/admin/"):
            assert staff.get(path).status_code == 200
        assert (closed_days(), days_stored()) == ([], {FRIDAY})

    def test_nor_does_a_server_that_finishes_what_was_left(self, evening, clock):
        dee, machine = guest("Dee"), Worker("orchard")
        machine.do(dee, "insert", amount="5")
        clock.shift(WEEKS)
        Worker("european")  # which has 5.00 at stake
        door.leave(dee.player)  # as the door does with the idle
        close_ended_days()
        since = Transfer.objects.filter(at__gt=EVENING)
        assert {"collect"} < set(since.values_list("kind", flat=True))
        put_right(clock)
        assert (closed_days(), days_stored()) == ([], {FRIDAY})
        assert (day_of_a_purchase(), date_warning(), audit().first_difference) == (
            FRIDAY, None, None,
        )  # fmt: skip

    def test_nor_is_a_login_forgotten(self, evening, clock):
        logins = Session.objects.count()
        clock.shift(WEEKS)
        forget_expired_logins()
        assert Session.objects.count() == logins > 0
        guest("Later")  # who buys chips, so the date is right
        forget_expired_logins()
        assert Session.objects.count() == 1

    def test_nor_is_that_days_price_counted_as_fetched(self, evening, clock, settings):
        settings.BRENT_URL = "http://127.0.0.1:9/"
        for jump in (WEEKS, -WEEKS, WEEKS):
            clock.shift(jump)
            assert claim_todays_fetch()

    def test_nor_does_what_staff_set_up(self, evening, clock):
        clock.shift(WEEKS)
        post_correction(joined("Dee"), Adjustment(5_00, "once", STAFF))
        like_this_one = Table.objects.get(slug="orchard").settings
        set_floor({"slug": "another", "name": "Another", "game": "slots", **like_this_one})
        override_rate(4_00, STAFF)
        close_ended_days()
        assert rate_on(LATER).rate == 4_00  # the date may be right
        put_right(clock)
        close_ended_days()
        assert (closed_days(), days_stored()) == ([], {FRIDAY})

    @pytest.mark.parametrize("first", [None, "close-day --now"])
    def test_nor_does_the_command_that_opens_a_new_casino(self, db, clock, first):
        clock.shift(WEEKS)
        open_new_casino()
        put_right(clock)
        if first:
            run(*first.split())
        day = SATURDAY if first else FRIDAY
        assert (day_of_a_purchase(), date_warning()) == (day, None)
        for moment in (SIX_ON_SATURDAY + DAY, EVENING + WEEKS + DAY):
            clock.move_to(moment)
            close_ended_days(Asked.BY_STAFF_SURE_OF_THE_DATE)
            books = report_on(Period(FRIDAY, open_day())).books
            assert (books.closing.capital, books.reconcile) == (1_000_004_00, True)
            assert audit().first_difference is None
        assert report(FRIDAY).books.movements[0] == ("Starting capital", 1_000_000_00)
        assert [report(each).books.reconcile for each in (FRIDAY, LATER)] == [True, True]

    def test_staff_are_warned_gently(self, evening, clock):
        clock.shift(timedelta(days=7))
        assert date_warning() is None
        clock.shift(DAY)
        assert "date is 2026-07-18, and the books were left at 2026-07-10" in date_warning()
        assert date_warning() in run("report").err


class TestWithinAWeek:
    @pytest.mark.parametrize("ahead", [SIX_ON_SATURDAY + days * DAY for days in (0, 1, 6)])
    def test_the_books_go_no_further_than_the_day_after_the_last_play(self, evening, clock, ahead):
        clock.move_to(ahead)
        close_ended_days(), close_ended_days()
        put_right(clock)
        assert (closed_days(), day_of_a_purchase()) == ([FRIDAY], SATURDAY)
        assert "days up to 2026-07-10 are closed" in date_warning()

    @pytest.mark.parametrize("days", [1, 2, 3, 7])
    def test_nor_does_finishing_what_was_left_take_them_further(self, evening, clock, days):
        dee = guest("Dee")
        Worker("orchard").do(dee, "insert", amount="5")
        clock.shift(days * DAY)
        for chore in (lambda: Worker("european"), lambda: door.leave(dee.player)):
            close_ended_days()
            chore()
        close_ended_days()
        put_right(clock)
        assert (closed_days(), days_stored()) == ([FRIDAY], {FRIDAY, SATURDAY})
        assert (report(SATURDAY).play.rounds, audit().first_difference) == (1, None)

    def test_a_server_that_is_left_running_closes_every_quiet_day(self, evening, clock):
        for days in range(10):
            clock.move_to(SIX_ON_SATURDAY + days * DAY + timedelta(seconds=5))
            assert [day.date for day in close_ended_days()] == [FRIDAY + days * DAY]
        assert date_warning() is None

    def test_a_jump_is_not_the_end_of_a_quiet_day(self, evening, clock):
        clock.move_to(SIX_ON_SATURDAY)
        close_ended_days()
        clock.shift(DAY + timedelta(hours=15))
        assert close_ended_days() == []


class TestAfterALongPause:
    def test_the_first_purchase_closes_the_days_between(self, evening, clock):
        clock.shift(WEEKS)
        assert day_of_a_purchase() == LATER
        assert len(close_ended_days()) == 21
        assert (report(FRIDAY).earned.total, report(LATER).earned.total) == (-23_00, 4_00)
        assert (date_warning(), audit().first_difference) == (None, None)

    def test_one_batch_may_finish_an_old_round_and_play_a_new_one(self, house, clock):
        ana, wheel = guest("Ana"), Worker("wheel")
        wheel.do(ana, "bet", spot="red", stake="10", seed=wheel.seed_for_pocket(0))
        clock.shift(WEEKS)
        bo, machine = guest("Bo", buys=None), Worker("orchard")
        post_correction(bo.player, Adjustment(50_00, "once", STAFF))
        machine.do(bo, "insert", amount="5")
        own = Round.objects.get(player=bo.player).pk
        too_late = wheel.order(bo, "bet", spot="red", stake="1")
        machine.commit(too_late, machine.order(bo, "play", round=own))
        played = TableTally.objects.order_by("day").values_list("day", "table")
        assert list(played) == [(FRIDAY, wheel.table.pk), (LATER, machine.table.pk)]
        close_ended_days()
        assert (report(FRIDAY).earned.bets, audit().first_difference) == (10_00, None)
        assert [report(day).books.reconcile for day in (FRIDAY, LATER)] == [True, True]

    def test_unclosed_days_have_the_figures_that_they_will_close_with(self, evening, clock):
        clock.shift(DAY)
        door.leave(dee := joined("Dee"))
        door.enter(dee)
        BrentPrice.objects.create(date=SUNDAY, price=100_00)
        clock.shift(WEEKS)
        joined("Eva")

        def figures():
            period = report_on(Period(FRIDAY, open_day()))
            days = [(day.earned, day.rate.rate, day.visitors) for day in period.days]
            return days, period.books, [report(day).visitors for day in (FRIDAY, SATURDAY)]

        before = figures()
        assert [day[1:] for day in before[0][:3]] == [(2_00, 2), (2_00, 1), (2_50, 0)]
        assert json.loads(run("report", "--json", "--date", SATURDAY).out)["closed"] is False
        close_ended_days(Asked.BY_STAFF_SURE_OF_THE_DATE)
        assert figures() == before

    def test_a_year_of_them_takes_no_more_queries_than_a_month(self, evening, clock):
        clock.shift(timedelta(days=400))
        counts = []
        for days in (30, 366):
            with CaptureQueriesContext(connection) as queries:
                report_on(Period.ending(open_day(), days))
            counts.append(len(queries))
        assert counts[0] == counts[1]

    @pytest.mark.parametrize(
        ("pause", "quiet", "unclosed"),
        [(2 * DAY, "2026-07-11,0.00,0.00,0.00\n", SATURDAY), (WEEKS, "", FRIDAY)],
    )
    def test_the_export_has_the_last_night_and_comes_back_unchanged(
        self, evening, clock, tmp_path, pause, quiet, unclosed
    ):
        clock.shift(pause)
        done, file = run("export", "earnings"), tmp_path / "days.csv"
        assert done.out == HEADER + FRIDAYS_LINE + quiet
        assert f"From {unclosed} on" in done.err
        file.write_text(done.out + "2026-06-01,1.00,2.00,3.00\n")
        assert run("import", "earnings", file).out.startswith("Added 1, changed 0")
        file.write_text(HEADER + f"{unclosed},9.00,0.00,9.00\n")
        assert "which a file cannot change" in run("import", "earnings", file).err
        assert unclosed not in closed_days()

    def test_the_command_says_how_to_confirm_the_date(self, evening, clock):
        clock.shift(WEEKS)
        done = run("close-day")
        assert (done.status, done.out) == (0, "")
        assert "2026-07-10 stays open" in done.err
        assert "--today" in done.err
        assert run("close-day", "--now").status == 1
        mistaken = run("close-day", "--today", "2026-07-11")
        assert (mistaken.status, closed_days()) == (1, [])
        assert "date is 2026-07-31, not “2026-07-11”" in mistaken.err
        assert len(run("close-day", "--now", "--today", LATER).out.splitlines()) == 22

    def test_the_page_asks_for_it_and_closes_no_further_than_its_day(self, evening, staff, clock):
        clock.shift(timedelta(days=10))
        page = staff.get(PAGE, {"date": SATURDAY}).text
        assert "not closed yet" in page
        assert "the books were left at 2026-07-10" in strip_tags(page)
        assert 'name="date_is_right"' in page
        form = {"date": SATURDAY, "reason": "Tidying up"}
        assert "stays open" in staff.post(CLOSE, form, follow=True).text
        assert closed_days() == []
        staff.post(CLOSE, form | {"date_is_right": "on"})
        assert closed_days() == [FRIDAY, SATURDAY]
        assert not StaffAction.objects.filter(action="Closed the day early").exists()


def labelled_backup():
    """Only its label is read."""
    path = series.next_path(series.BackupKind.PLAY)
    facts = {"version": "1", "time_zone": "UTC", "secret_key": None, "marks": current_marks()}
    archive.pack(archive.Manifest(taken_at=timezone.now(), **facts), __file__, path)
    return path


class TestPlayUnderAWrongDate:
    @pytest.mark.parametrize("days_close", [True, False])
    def test_the_last_backup_before_it_is_named(self, evening, clock, settings, days_close):
        settings.IS_THROWAWAY = False
        _, before = labelled_backup(), labelled_backup()
        day_of_a_purchase("Dee")
        clock.shift(WEEKS)
        day_of_a_purchase()
        if days_close:
            close_ended_days()
        labelled_backup()
        put_right(clock)
        labelled_backup()
        assert date_warning().endswith(str(before))
        before.parent.rename(before.parent.with_name("elsewhere"))
        assert date_warning().endswith("undoes all play since.")

    def test_staff_are_told_what_happened_and_what_to_do(self, evening, staff, clock):
        clock.shift(WEEKS)
        day_of_a_purchase()
        close_ended_days()
        put_right(clock)
        assert day_of_a_purchase("Dee") == LATER
        warning = date_warning()
        assert "2 ledger entries were made while the date was 2026-07-31." in warning
        assert "The days up to 2026-07-30 are closed" in warning
        assert "New entries go to 2026-07-31" in warning
        assert "casino restore" in warning
        assert warning in run("report").err
        assert warning in run("close-day").err
        assert "New entries go to <time>2026-07-31</time>" in staff.get(PAGE).text
        assert audit().first_difference is None
        clock.shift(WEEKS)
        assert date_warning() is None

    def test_a_day_that_was_closed_early_is_no_cause(self, evening, clock):
        close_early(FRIDAY, STAFF)
        assert (day_of_a_purchase(), date_warning()) == (SATURDAY, None)
        clock.shift(-timedelta(hours=2))
        assert date_warning() is None


class TestADeadBattery:
    YEARS_AGO = datetime(2001, 1, 1, 12, tzinfo=UTC)

    def test_play_stays_on_the_last_day_and_staff_are_told(self, evening, clock):
        clock.move_to(self.YEARS_AGO)
        assert run("close-day", "--now").out == ""
        assert (day_of_a_purchase(), closed_days()) == (FRIDAY, [])
        assert "ahead of this computer's date, 2001-01-01" in date_warning()

    def test_an_unused_casino_does_not_follow_it(self, house, clock):
        clock.move_to(self.YEARS_AGO)
        assert day_of_a_purchase() == FRIDAY

    def test_a_day_that_closes_meanwhile_keeps_its_hours_and_visitors(self, evening, clock):
        clock.shift(DAY)
        day_of_a_purchase()
        clock.move_to(self.YEARS_AGO)
        (friday,) = close_ended_days()
        assert (friday.sheet.ended_at, friday.sheet.visitors) == (SIX_ON_SATURDAY, 2)
