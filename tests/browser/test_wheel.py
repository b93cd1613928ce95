"""The ball, judged by where it is drawn on screen, and what is held back until it stops."""

import pytest
from playwright.sync_api import expect

from games.roulette.layout import pocket_name
from games.roulette.rules import RULE_SETS
from tests.browser.table_page import DESKTOP, NEXT_FRAME, SMALL_PHONE, turn_between


@pytest.mark.parametrize("rules", ["european", "american"])
def test_the_ball_rests_on_every_number_that_the_server_can_draw(at_table, rules):
    table = at_table(rules, tapped=True)
    wheel = [pocket_name(pocket) for pocket in RULE_SETS[rules].wheel]
    _ball, numerals = table.wheel()
    assert sorted(numerals, key=lambda name: (numerals[name][0] + 1) % 360) == wheel

    for pocket in wheel:
        table.wire.announce_result(pocket)
        expect(table.recent.first).to_have_text(pocket)
        assert table.pocket_under_ball() == pocket


def test_the_ball_runs_against_the_wheel(at_table):
    table = at_table(tapped=True)
    table.wire.announce_result("17", began=0, rests=60_000)
    table.expect_phase("revealing")

    def moves():
        (ball_before, _), before = table.wheel()
        table.page.evaluate(NEXT_FRAME)
        (ball_after, _), after = table.wheel()
        return turn_between(ball_before, ball_after), turn_between(before["0"][0], after["0"][0])

    # The median, since on a busy machine the ball may do half a lap between two looks.
    ball, rotor = (sorted(turns)[3] for turns in zip(*(moves() for _ in range(7)), strict=True))
    assert ball < 0 < rotor


def test_with_reduced_motion_the_ball_only_appears_in_its_pocket(at_table):
    table = at_table(device=DESKTOP | {"reduced_motion": "reduce"}, tapped=True)
    table.wire.announce_result("17", began=0, rests=1000)
    expect(table.page.locator(".wheel-ball")).to_be_hidden()
    expect(table.recent).to_have_text(["17"])
    assert table.pocket_under_ball() == "17"


def bet_so_that_something_comes_back(table):
    table.bet("red", "black", "0")
    expect(table.chips).to_have_text("95.00")
    table.press("Ready")
    table.expect_phase("revealing")


def expect_nothing_given_away(table):
    seen = table.page.evaluate("""() => ({
      phase: document.querySelector(".table").dataset.phase,
      chips: document.querySelector("[data-chips]").textContent,
      hints: document.querySelectorAll(
        ".recent a, .lost, .winners, .won, :is(.marker, .wheel-number):not([hidden])").length,
      words: /won|lost|missed/.test(document.querySelector(".table").textContent),
    })""")
    assert seen == {"phase": "revealing", "chips": "95.00", "hints": 0, "words": False}


def expect_the_servers_result(table):
    expect(table.recent).to_have_count(1)
    pocket = table.record_of(1)["pocket"]
    assert table.pocket_under_ball() == pocket
    expect(table.recent).to_have_attribute("href", f"/rounds/{table.slug}-1/")
    expect(table.chips).to_have_text(str(98 + table.net_of(1)))
    verdict = "You won 33.00" if pocket == "0" else "You lost 1.00"
    expect(table.slip).to_contain_text(verdict)
    expect(table.announcements).to_contain_text(verdict)
    expect(table.page.locator(".slip.won")).to_have_count(int(pocket == "0"))


def test_the_balance_and_the_result_wait_for_the_ball(at_table):
    table = at_table("leisurely", SMALL_PHONE)
    bet_so_that_something_comes_back(table)
    expect(table.page.locator(".wheel")).to_be_in_viewport(ratio=1)
    expect_nothing_given_away(table)
    expect_the_servers_result(table)


def test_a_reload_in_mid_spin_gives_nothing_away_and_ends_on_the_same_number(at_table):
    table = at_table("leisurely")
    bet_so_that_something_comes_back(table)
    table.page.reload()
    table.expect_phase("revealing")
    expect_nothing_given_away(table)
    expect_the_servers_result(table)


def test_a_table_with_no_pause_still_shows_the_result(at_table):
    table = at_table("instant")
    table.bet("red", "black", "0")
    table.press("Ready")
    expect_the_servers_result(table)
    table.expect_phase("betting")
