import json
import re
from datetime import date, timedelta
from decimal import Decimal

import pytest
from django.db.models import F
from django.utils import timezone

from cashier.earnings import Earned
from cashier.ledger import open_ledger
from cashier.models import (
    BANK,
    OWNER,
    Account,
    BrentPrice,
    ClosedDay,
    Transfer,
    chips_of,
    purse_of,
    takings_of,
)
from casino.actions.closing import close_ended_days
from casino.report.charts import BarGroup, Chart
from casino.report.figures import report_on
from casino.report.period import Period
from games.models import Round, Table, TableTally
from tests.support.commands import run
from tests.support.house import Worker, guest, joined, set_floor

FRIDAY = date(2026, 7, 10)
Kind = Transfer.Kind


def report(last=FRIDAY, days=1):
    close_ended_days()
    return report_on(Period.ending(last, days))


def as_json(*arguments):
    return json.loads(run("report", "--json", *arguments).out)


def spin(table, player, pocket, **stakes):
    bets = [{"spot": spot.lstrip("_"), "stake": stake} for spot, stake in stakes.items()]
    table.do(player, "bet", bets=bets, seed=table.seed_for_pocket(pocket))
    table.do(player, "ready")


class TestPlay:
    def test_a_table_has_its_settled_rounds_alone(self, evening):
        (roulette,) = report().games
        ((table, play),) = roulette.tables
        assert (table.slug, play.rounds, play.staked, play.paid) == ("wheel", 1, 11_00, 37_00)
        assert play.actual_return == Decimal("336.36")

    def test_roulette_in_theory_depends_on_the_spots(self, house):
        spin(Worker("wheel"), guest("Ana"), 0, _17="30", red="10")
        assert report().play.theoretical_return == Decimal("99.32")  # (30 + 10 × 36/37) / 40

    def test_each_round_counts_under_its_own_settings(self, house, clock):
        ana, table = guest("Ana"), Worker("european")
        spin(table, ana, 0, red="10")
        set_floor({"slug": "european", "name": "Wheel", "game": "roulette", "rules": "french"})
        clock.shift(timedelta(seconds=10))
        table.tick()
        spin(table, ana, 0, red="10")
        play = report().play
        assert (play.actual_return, play.theoretical_return) == (25, Decimal("97.97"))

    def test_a_machine_earns_for_the_house_but_not_for_the_bank(self, house):
        ana, machine = guest("Ana"), Worker("harvest")
        machine.do(ana, "insert", amount="1")
        play = Round.objects.unfinished().get(player=ana.player).id
        no_prize = machine.seed_for(lambda chance: chance.below(5) == 4, play)
        machine.do(ana, "play", round=play, seed=no_prize)
        made = report()
        assert (made.earned.bets, made.play.theoretical_return) == (25, 96)
        assert (made.books.closing.capital, made.books.closing.credits) == (1_000_002_00, 75)
        assert made.books.reconcile

    def test_blackjack_has_its_rule_sets_return(self, house, clock):
        ana, table = guest("Ana"), Worker("classic")
        table.do(ana, "bet", stake="10")
        while not table.events("settled"):
            clock.shift(timedelta(seconds=40))
            table.tick()
        assert report().play.theoretical_return == Decimal("99.67")

    def test_a_round_that_nobody_played_is_not_counted_as_voided(self, house):
        table = Worker("european")
        set_floor({"slug": "european", "name": "Wheel", "game": "roulette", "rules": "french"})
        table.tick()
        assert table.events("voided")
        assert report().games == []


class TestTheBooks:
    def test_they_say_where_the_money_is(self, evening):
        books = report().books
        assert (books.closing.purses, books.closing.chips) == (1_850_00, 168_00)
        assert (books.closing.at_stake, books.closing.capital) == (5_00, 999_977_00)
        assert (books.closing.put_in, books.reconcile) == (1_002_600_00, True)

    def test_corrections_explain_the_bank_and_are_no_earnings(self, house, clock):
        ana, bo, machine = joined("Ana").pk, joined("Bo").pk, Table.objects.get(slug="harvest").pk
        clock.shift(timedelta(days=1))
        with open_ledger() as ledger:
            for key, (kind, source, target, amount, reason) in enumerate(
                [
                    (Kind.CORRECTION, BANK, chips_of(ana), 7_00, "Dispute"),
                    (Kind.CORRECTION, chips_of(ana), BANK, 2_00, "Too much"),
                    (Kind.ADJUSTMENT, BANK, OWNER, 100_00, "Dividend"),
                    (Kind.ADJUSTMENT, OWNER, takings_of(machine), 30_00, "Refill"),
                    (Kind.ADJUSTMENT, OWNER, purse_of(ana), 10_00, "Party"),
                    (Kind.ADJUSTMENT, OWNER, purse_of(bo), 10_00, "Party"),
                ]
            ):
                ledger.post(kind, source, target, amount, key=str(key), reason=reason)
        made = report(date(2026, 7, 11))
        assert {each[2:] for each in made.corrections} == {
            ("chips", "Dispute", 7_00, 1), ("chips", "Too much", -2_00, 1),
            ("bank", "Dividend", -100_00, 1), ("takings", "Refill", 30_00, 1),
            ("purses", "Party", 20_00, 2),
        }  # fmt: skip
        assert [entry.amount for entry in made.books.movements] == [0, 0, -5_00, -100_00]
        assert (made.books.opening_capital, made.books.closing.capital) == (
            1_000_000_00,
            999_895_00,
        )
        assert (made.earned, made.books.reconcile) == ((0, 0), True)

    def test_a_wrong_balance_shows(self, evening, staff):
        Account.objects.filter(name=BANK).update(balance=F("balance") + 7)
        assert [check.difference for check in report().books.checks] == [7, 7, 0]
        assert "Do not reconcile" in staff.get("/reports/earnings/").text

    def test_rounds_that_disagree_with_the_ledger_show(self, evening):
        TableTally.objects.update(paid=F("paid") + 7)
        assert [check.difference for check in report().books.checks] == [0, 7, 7]


class TestARange:
    @pytest.fixture
    def week(self, evening, clock):
        """Wednesday is unrecorded, Thursday imported, Friday closed and Saturday open."""
        figures = {"commissions": 50_00, "bets": 5_00, "closed_at": timezone.now()}
        ClosedDay.objects.create(date=date(2026, 7, 9), is_imported=True, **figures)
        clock.shift(timedelta(days=1))
        BrentPrice.objects.create(date=date(2026, 7, 11), price=120_00)
        joined("Cy", buys="100")

    def test_it_adds_its_days_up(self, week):
        made = report(date(2026, 7, 11), days=4)
        assert [day.status for day in made.days] == ["unrecorded", "imported", "closed", "open"]
        assert (made.earned, made.visitors, made.rates) == ((56_00, -21_00), 3, [2_00, 3_00])
        assert (made.is_provisional, made.books.reconcile) == (True, True)
        assert {hour.name: hour.earned for hour in made.hours}["21:00"] == (6_00, -26_00)

    def test_an_imported_day_has_only_its_three_figures(self, week, staff):
        day = as_json("--date", "2026-07-09")
        assert (day["total"], day["closed"], day["rate"], day["books"]) == (
            "55.00",
            True,
            None,
            None,
        )
        page = staff.get("/reports/earnings/?date=2026-07-09").text
        assert "This day was imported" in page
        assert "No play" not in page

    def test_the_command_lists_its_days(self, week):
        given = as_json("--from", "2026-07-09")
        assert (given["to"], given["closed"], given["total"]) == ("2026-07-11", False, "35.00")
        assert [day["total"] for day in given["days"]] == ["55.00", "-23.00", "3.00"]
        assert re.search(
            r"2026-07-09 +50.00 +5.00 +55.00 +imported", run("report", "--from", "2026-07-01").out
        )


class TestTheCommand:
    def test_it_gives_the_open_day(self, evening):
        expected = {
            "date": "2026-07-10", "closed": False, "rate": "2.00", "commissions": "3.00",
            "bets": "-26.00", "total": "-23.00", "visitors": 2, "rounds": 1, "staked": "11.00",
        }  # fmt: skip
        assert as_json().items() >= expected.items()
        assert re.search(r"Total +-23.00", run("report").out)

    def test_it_closes_the_days_that_have_ended(self, evening, clock):
        clock.shift(timedelta(days=1))
        assert as_json()["total"] == "0.00"
        assert ClosedDay.objects.get().date == FRIDAY
        past = as_json("--date", "2026-07-10")
        assert (past["closed"], past["total"]) == (True, "-23.00")

    @pytest.mark.parametrize(
        ("asked", "cause"),
        [
            ({"date": "10/7"}, "not a date"),
            ({"date": "2026-02-30"}, "not a date"),
            ({"from": "0001-01-01"}, "not a date"),
            ({"date": "2026-07-11"}, "not begun"),
            ({"from": "2026-07-09", "to": "2026-07-08"}, "before it starts"),
            ({"from": "2025-07-09"}, "367 days. A report covers at most 366"),
            ({"date": "2026-07-09", "to": "2026-07-10"}, "not both"),
        ],
    )
    def test_a_wrong_date_is_named_everywhere(self, staff, asked, cause):
        done = run("report", *(f"--{name}={value}" for name, value in asked.items()))
        assert (done.status, cause in done.err) == (1, True)
        assert cause in staff.get("/reports/earnings/", asked).text
        download = staff.get("/reports/earnings.csv", asked)
        assert (download.status_code, cause in download.text) == (400, True)


def test_a_chart_stacks_a_win_and_hangs_a_loss():
    chart = Chart(
        [BarGroup("a", "a", Earned(10_00, 20_00)), BarGroup("b", "b", Earned(5_00, -10_00))]
    )
    assert [line.amount for line in chart.grid] == [-10_00, 0, 10_00, 20_00, 30_00]
    assert [bar.segments for bar in chart.bars] == [
        [("commissions", "50.00%", "25.00%"), ("won", "0.00%", "50.00%")],
        [("commissions", "62.50%", "12.50%"), ("lost", "75.00%", "25.00%")],
    ]
