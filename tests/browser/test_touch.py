"""On the smallest phone, only a tap that was meant for the cloth puts a chip on it."""

import pytest
from playwright.sync_api import expect

from tests.browser.finger import Finger
from tests.browser.fitting import (
    SIDEWAYS,
    UPRIGHT,
    Ambushes,
    cut_short,
    middle_of,
    out_of_sight,
    overlapping,
    places_of,
    turn,
)

EITHER_WAY_UP = pytest.mark.parametrize("device", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
ALWAYS_IN_VIEW = (".visit", ".countdown", "[data-chips]", ".tray input", ".actions button")
PHASE = '() => document.querySelector(".table").dataset.phase'


def bets_sent(table):
    """A last bet by keyboard shows that all before it have been sent."""
    table.spot("36").press("Enter")
    expect(table.stack("36")).to_be_attached()
    expect(table.page.locator(".stack.pending")).to_have_count(0)
    return [bet["spot"] for sent in table.wire.commands("bet")[:-1] for bet in sent["bets"]]


def test_a_resting_finger_shows_what_it_covers_and_bets_as_it_lifts(at_table):
    table = at_table(device=UPRIGHT)
    table.wait_for_the_cloth()
    finger = Finger(table.page)
    finger.land(middle_of(table.spot("7-8-10-11")))
    expect(table.callout).to_have_text("Corner 7-8-10-111.00 · pays 8 to 1")
    assert set(table.page.locator(".layout .lit").all_text_contents()) == {"7", "8", "10", "11"}
    table.expect_bets({})

    finger.slide(right=3, down=3)  # no finger is quite still
    finger.lift()
    table.expect_bets({"7-8-10-11": "1"})


@EITHER_WAY_UP
def test_a_finger_that_drags_pinches_or_scrolls_does_not_bet(at_table, device):
    table = at_table(device=device, tapped=True)
    table.wait_for_the_cloth()
    finger, start = Finger(table.page), middle_of(table.spot("14"))

    def land():
        finger.land(start)
        expect(table.callout).to_be_visible()

    for way in ({"right": 12}, {"down": 60}):  # neither has anywhere to scroll to
        land()
        finger.slide(**way)
        finger.lift()

    land()
    finger.add_another(middle_of(table.spot("23")))
    finger.lift()

    land()
    finger.rest()
    finger.slide(down=-100)
    finger.lift()
    expect(table.page.locator("[data-more]")).to_have_attribute("aria-pressed", "true")
    assert out_of_sight(table.page, *ALWAYS_IN_VIEW) == []
    assert bets_sent(table) == []


def test_a_finger_that_came_down_in_one_round_does_not_bet_in_the_next(at_table):
    table = at_table(device=UPRIGHT, tapped=True)
    table.bet("red")
    table.expect_bets({"red": "1"})
    finger = Finger(table.page)
    finger.land(middle_of(table.spot("14")))
    expect(table.callout).to_be_visible()

    table.guest.at_table(table.slug).do("ready")
    table.wire.wait_for("opened")
    table.expect_bets({})
    table.wait_for_the_cloth()
    finger.lift()
    assert bets_sent(table) == ["red"]


def test_through_a_round_no_button_moves_and_nothing_takes_a_tap_as_it_appears(at_table):
    table = at_table(device=UPRIGHT)
    table.wait_for_the_cloth()
    places = places_of(table.page, ".actions button")
    ambushes = Ambushes(table.page, ".actions button, .layout, .track", PHASE)
    table.press("Racetrack")
    table.touch(table.page.locator('[data-call="tiers"]'))
    expect(table.page.locator(".stack .yours")).to_have_count(6)
    table.wait_for_the_cloth()
    table.press("Ready")
    expect(table.button("Repeat")).to_be_enabled()
    assert ambushes.found() == []
    assert places_of(table.page, ".actions button") == places


def test_the_racetrack_and_the_spin_fit_either_way_up(at_table):
    table = at_table(device=UPRIGHT, tapped=True)
    table.press("Racetrack")
    for device in (UPRIGHT, SIDEWAYS):
        turn(table.page, device)
        assert out_of_sight(table.page, ".track text", ".racetrack select", *ALWAYS_IN_VIEW) == []
        assert overlapping(table.page, ".track .legend") == []

    table.wire.announce_result("17", began=-1000, rests=60_000)
    table.expect_phase("revealing")
    for device in (SIDEWAYS, UPRIGHT):
        turn(table.page, device)
        assert out_of_sight(table.page, ".wheel", *ALWAYS_IN_VIEW) == []
        assert cut_short(table.page, ".call p") == []

    table.press("More about this table")
    expect(table.page.locator(".show.over")).to_have_count(0)
    assert out_of_sight(table.page, ".wheel") == []
