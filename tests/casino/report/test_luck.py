"""What the house was expected to win, and its band: in the report and in a night's results."""

import json
from math import sqrt

import pytest
from django.db.models import F
from django.test import Client
from django.utils import timezone

from casino.actions.audit import audit
from games.luck import luck_at_night
from games.models import TableTally
from tests.games.cards.newcomers import WITHOUT_PLAYS
from tests.support.commands import run
from tests.support.house import Worker, guest, set_floor
from tests.support.nights import arrived, opened, spin
from tests.support.plays import tables_of
from tests.support.standing import DiceTable

pytestmark = pytest.mark.usefixtures("house")

ON_RED = sqrt(1 - 1 / 37**2)  # the deviation of a chip there


def band(stakes):
    """Of spins with so much on red in each."""
    margin = 1.96 * ON_RED * sqrt(sum(stake**2 for stake in stakes))
    expected = sum(stakes) / 37
    return pytest.approx([expected, expected - margin, expected + margin], abs=0.011)


def reported():
    report = json.loads(run("report", "--json").out)
    lines = {each["table"]: each for each in report["tables"]} | {"all": report}
    names = ("expected_win", "band_low", "band_high")
    return {at: [line[n] and float(line[n]) for n in names] for at, line in lines.items()}


def test_the_report_takes_the_variance_round_by_round(clock, staff):
    ana, pau, first, second = guest("Ana"), guest("Pau"), Worker("european"), Worker("wheel")
    spin(first, clock, 1, (ana, "red", "10"), (pau, "red", "20"))
    spin(first, clock, 2, (ana, "red", "40"))
    spin(second, clock, 2, (pau, "red", "5"))
    assert reported() == {"european": band([30, 40]), "wheel": band([5]), "all": band([30, 40, 5])}
    page = staff.get("/reports/earnings/").text
    assert "−96.07 to 99.85" in page
    assert page.count("Within the band") == 4
    line = "European roulette,10.00,1.89,-96.07,99.85"
    assert line in staff.get("/reports/earnings.csv").getvalue().decode()
    assert line.replace(",", " ") in " ".join(run("report").out.split())


def test_a_long_shot_that_comes_in_is_below_the_band(clock, staff):
    spin(Worker("european"), clock, 17, (guest("Ana"), "17", "1"))
    assert "Below the band" in staff.get("/reports/earnings/").text


def test_a_game_that_gives_no_forecast_has_no_band_and_nor_has_the_total(clock, newcomers):
    set_floor(*tables_of(WITHOUT_PLAYS))
    ana, cards = guest("Ana"), Worker(WITHOUT_PLAYS.name)
    spin(Worker("european"), clock, 1, (ana, "red", "10"))
    cards.do(ana, "bet", stake="1")
    cards.do(ana, "ready")
    assert reported() == {"european": band([10]), "high-card": [None] * 3, "all": [None] * 3}
    clock.shift(60)
    assert run("export", "bets").out.splitlines()[-1].split(",")[4:8] == ["Ana", "", "1.00", ""]


def test_a_roll_that_only_sets_the_point_lists_no_table_but_counts_later(clock):
    dice, ana = DiceTable("dice", clock), guest("Ana")
    assert not dice.bet(ana, **{"pass": "10"})
    dice.roll(ana, 2, 2)
    assert (reported().keys(), audit().first_difference) == ({"all"}, None)
    come_out = TableTally.objects.get().variance
    dice.roll(ana, 3, 4)
    margin = 1.96 * sqrt(come_out / 100**2 + 100 * (9 / 36) * (1 - 1 / 9))
    assert come_out > 0
    assert reported()["dice"] == pytest.approx([0.14, 0.14 - margin, 0.14 + margin], abs=0.011)


@pytest.mark.parametrize("column", ["foreseen", "expected_win", "variance"])
def test_the_audit_works_the_totals_out_again(clock, column):
    spin(Worker("european"), clock, 1, (guest("Ana"), "red", "10"))
    assert audit().first_difference is None
    TableTally.objects.update(**{column: F(column) + 1})
    assert "totals for european" in audit().first_difference


def test_a_nights_results_show_it_for_what_has_been_revealed(clock):
    night = opened()
    ana, wheel = arrived(night, "Ana"), Worker("spring-roulette")

    def shown():
        lines = luck_at_night(night.pk, timezone.now())
        return [(each.rounds, each.won, each.expected, each.margin) for _table, each in lines]

    spin(wheel, clock, 2, (ana, "red", "37"), shown=False)
    assert shown() == []
    assert "Luck or edge?" not in Client().get("/nights/spring/").text
    clock.move_to(wheel.row.deadline)
    wheel.tick()
    first = [(1, 37_00, 1_00, 72_49)]
    spin(wheel, clock, 17, (ana, "17", "37"), shown=False)
    assert shown() == first
    assert "−71.49 to 73.49" in Client().get("/nights/spring/").text
    clock.move_to(wheel.row.reveal_at)
    assert shown()[0][:3] == (2, 37_00 - 35 * 37_00, 2_00)
    assert reported() == {"all": [None] * 3}
