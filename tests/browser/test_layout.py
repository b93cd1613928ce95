"""Chips go where they would on a real layout, by mouse, finger or keys."""

import time
from statistics import fmean

import pytest
from playwright.sync_api import expect

from games.roulette.layout import DOUBLE_ZERO, NUMBERS, Kind
from games.roulette.rules import RULE_SETS
from tests.browser.table_page import NEXT_FRAME, SMALL_PHONE

# What is printed on the felt for each outside bet but the columns.
LEGENDS = {
    "dozen-1": "1st dozen", "dozen-2": "2nd dozen", "dozen-3": "3rd dozen", "red": "Red",
    "black": "Black", "even": "Even", "odd": "Odd", "low": "1 to 18", "high": "19 to 36",
}  # fmt: skip

# In cells from the middle of the 1: towards the 4, and towards the 2.
ZERO_SPOTS = {
    "0-1": (-0.5, 0), "0-1-2": (-0.5, 0.5), "0-2": (-0.5, 1), "0-2-3": (-0.5, 1.5),
    "0-3": (-0.5, 2), "0-1-2-3": (-0.5, -0.5),
}  # fmt: skip
DOUBLE_ZERO_SPOTS = ZERO_SPOTS | {
    "0-2": (-0.5, 0.75), "0-00-2": (-0.5, 1), "00-2": (-0.5, 1.25), "00-2-3": (-0.5, 1.5),
    "00-3": (-0.5, 2), "0-00": (-1, 1), "0-00-1-2-3": (-0.5, -0.5),
}  # fmt: skip

PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"

READ_CLOTH = """(texts) => Object.fromEntries(texts.map((text) => {
  const { x, y, width, height } = text.getBoundingClientRect();
  return [text.textContent, [x + width / 2, y + height / 2]];
}))"""

SPOTS_AT = "(points) => points.map(([x, y]) => document.elementFromPoint(x, y).dataset.spot)"


def where_a_player_points(spot, rules, printed):
    """Found from what is printed on the cloth, not from the page's own targets."""
    if spot.kind is Kind.SINGLE or spot.name in LEGENDS:
        return printed[LEGENDS.get(spot.name, spot.name)]
    if spot.kind is Kind.COLUMN:
        along, across = 12, min(spot.pockets) - 1
    elif not spot.pockets <= set(NUMBERS):
        along, across = (DOUBLE_ZERO_SPOTS if DOUBLE_ZERO in rules.wheel else ZERO_SPOTS)[spot.name]
    else:
        along = fmean((number - 1) // 3 for number in spot.pockets)
        on_edge = spot.kind in {Kind.STREET, Kind.SIX_LINE}
        across = -0.5 if on_edge else fmean((number - 1) % 3 for number in spot.pockets)
    return [
        one + along * (last - one) / 11 + across * (three - one) / 2
        for one, three, last in zip(printed["1"], printed["3"], printed["34"], strict=True)
    ]


def point_at_every_spot(table, rules, upright):
    """Clicks on one spot of each kind, as all would take minutes, and gives their names."""
    printed = table.page.locator(".layout .cell text").evaluate_all(READ_CLOTH)
    (one_x, one_y), (last_x, last_y) = printed["1"], printed["34"]
    assert (last_y - one_y > last_x - one_x) == upright

    points = {
        name: where_a_player_points(spot, rules, printed) for name, spot in rules.spots.items()
    }
    assert table.page.evaluate(SPOTS_AT, list(points.values())) == list(points)

    clicked = list({spot.kind: spot.name for spot in rules.spots.values()}.values())
    for name in clicked:
        table.page.mouse.click(*points[name])
    return clicked


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_spot_is_hit_by_pointing_at_its_place_both_ways_up(at_table, name):
    table, rules = at_table(name), RULE_SETS[name]
    expect(table.page.locator("[data-spot]")).to_have_count(len(rules.spots))
    assert table.page.evaluate(PAGE_SIZE) == [1280, 800]
    clicked = point_at_every_spot(table, rules, upright=False)

    table.page.set_viewport_size({"width": 360, "height": 844})
    table.page.evaluate(NEXT_FRAME)
    assert table.page.evaluate(PAGE_SIZE)[0] == 360
    clicked += point_at_every_spot(table, rules, upright=True)

    expect(table.chips).to_have_text(f"{98 - len(clicked)}.00")
    accepted = table.guest.at_table(table.slug).snapshot["you"]["bets"]
    assert [bet["spot"] for bet in accepted] == clicked


class Finger:
    """Real touches, which the browser is free to take for scrolling."""

    def __init__(self, page):
        self._browser = page.context.new_cdp_session(page)
        self._time = time.time()

    def _touch(self, kind, *points):
        self._time += 0.01  # its own clock, or a busy machine would turn a swipe into a hold
        touch = {"type": kind, "touchPoints": points, "timestamp": self._time}
        self._browser.send("Input.dispatchTouchEvent", touch)

    def rest(self):
        self._time += 0.5

    def land_on(self, locator):
        self._at = middle_of(locator)
        self._touch("touchStart", self._at)

    def slide_to(self, point):
        start, self._at = self._at, point
        for step in range(1, 6):
            between = {axis: start[axis] + (point[axis] - start[axis]) * step / 5 for axis in "xy"}
            self._touch("touchMove", between)

    def lift(self):
        self._touch("touchEnd")


def middle_of(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_a_resting_finger_shows_what_it_covers_and_can_slide_before_it_bets(at_table):
    table = at_table(device=SMALL_PHONE)
    finger = Finger(table.page)
    finger.land_on(table.spot("17"))
    expect(table.callout).to_have_text("Number 171.00 · pays 35 to 1")

    finger.rest()
    finger.slide_to(middle_of(table.spot("7-8-10-11")))
    expect(table.callout).to_contain_text("Corner 7-8-10-11")
    assert set(table.page.locator(".layout .lit").all_text_contents()) == {"7", "8", "10", "11"}
    table.expect_bets({})

    finger.lift()
    table.expect_bets({"7-8-10-11": "1"})


def test_a_finger_that_scrolls_does_not_bet(at_table):
    table = at_table(device=SMALL_PHONE)
    finger = Finger(table.page)
    finger.land_on(table.spot("20"))
    finger.slide_to(middle_of(table.spot("5")))
    finger.lift()

    expect(table.page.locator("[data-more]")).to_have_attribute("aria-pressed", "true")
    table.expect_bets({})
    for always_in_view in (".visit", ".countdown", ".tray", ".actions"):
        expect(table.page.locator(always_in_view)).to_be_in_viewport(ratio=1)


def test_spots_are_named_and_can_be_played_by_keyboard(at_table):
    table = at_table()
    table.button("Number 1, pays 35 to 1").focus()
    for key in ("ArrowRight", "ArrowUp", "Enter", "ArrowRight", "ArrowUp", "Space"):
        table.page.keyboard.press(key)
    table.expect_bets({"1-2-4-5": "1", "5": "1"})
    expect(table.announcements).to_contain_text("Bet accepted: 1.00 on Corner 1-2-4-5")


def test_a_small_phone_never_scrolls_sideways(at_table):
    table = at_table(device=SMALL_PHONE, tapped=True)
    table.bet("3")
    table.expect_bets({"3": "1"})
    assert table.page.evaluate(PAGE_SIZE)[0] == 360
    table.press("Racetrack")
    assert table.page.evaluate(PAGE_SIZE)[0] == 360
    table.wire.announce_result("17", began=-1000, rests=60_000)
    table.expect_phase("revealing")
    assert table.page.evaluate(PAGE_SIZE)[0] == 360
