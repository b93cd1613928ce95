"""Chips go where they would on a real layout, whatever its shape."""

from statistics import fmean

import pytest
from playwright.sync_api import expect

from games.roulette.layout import DOUBLE_ZERO, NUMBERS, Kind
from games.roulette.rules import RULE_SETS
from tests.browser.fitting import SIDEWAYS, UPRIGHT, out_of_sight, overlapping, turn

# What is printed on the felt for each outside bet but the columns.
LEGENDS = {
    "dozen-1": "1st dozen", "dozen-2": "2nd dozen", "dozen-3": "3rd dozen", "red": "Red",
    "black": "Black", "even": "Even", "odd": "Odd", "low": "1 to 18", "high": "19 to 36",
}  # fmt: skip
FOLDED_DOZENS = {"dozen-1": "1 to 12", "dozen-2": "13 to 24", "dozen-3": "25 to 36"}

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

SPOTS_AT = """(points) => points.map(([x, y]) => {
  const { spot, twin } = document.elementFromPoint(x, y).dataset;
  return spot ?? twin;
})"""

NEEDED_TOGETHER = (".layout", ".countdown", "[data-chips]", ".tray input", ".actions button")


def shape_of(printed):
    (one_x, one_y), (last_x, last_y) = printed["1"], printed["34"]
    if printed["19"][0] > printed["3"][0] > one_x + 1:
        return "folded"
    return "upright" if last_y - one_y > last_x - one_x else "across"


def where_a_player_points(spot, rules, printed):
    """Found from what is printed on the cloth, not from the page's own targets."""
    is_folded = shape_of(printed) == "folded"
    legends = LEGENDS | FOLDED_DOZENS if is_folded else LEGENDS
    if spot.kind is Kind.SINGLE or spot.name in legends:
        return [printed[legends.get(spot.name, spot.name)]]
    if spot.kind is Kind.COLUMN:
        along, across = 12, min(spot.pockets) - 1
    elif not spot.pockets <= set(NUMBERS):
        along, across = (DOUBLE_ZERO_SPOTS if DOUBLE_ZERO in rules.wheel else ZERO_SPOTS)[spot.name]
    else:
        along = fmean((number - 1) // 3 for number in spot.pockets)
        on_edge = spot.kind in {Kind.STREET, Kind.SIX_LINE}
        across = -0.5 if on_edge else fmean((number - 1) % 3 for number in spot.pockets)
    # What lies across the fold is at the foot of one half, and at the head of the other.
    heads = [1] * (along < 6) + [19] * (along > 5) if is_folded else [1]
    return [from_the_number(head, along - head // 3, across, printed) for head in heads]


def from_the_number(head, along, across, printed):
    marks = (printed[str(head + step)] for step in (0, 2, 15))
    return [
        first + along * (below - first) / 5 + across * (beside - first) / 2
        for first, beside, below in zip(*marks, strict=True)
    ]


def point_at_every_spot(table, rules, shape):
    """Clicks on one spot of each kind, as all would take minutes, and gives their names."""
    printed = table.page.locator(".layout .cell text").evaluate_all(READ_CLOTH)
    assert shape_of(printed) == shape

    points = {
        name: where_a_player_points(spot, rules, printed) for name, spot in rules.spots.items()
    }
    hit = table.page.evaluate(SPOTS_AT, [point for each in points.values() for point in each])
    assert hit == [name for name, each in points.items() for _ in each]

    clicked = list({spot.kind: spot.name for spot in rules.spots.values()}.values())
    if shape == "folded":
        clicked = ["17-20"]
    table.wait_for_the_cloth()
    for name in clicked:
        table.page.mouse.click(*points[name][-1])
    return clicked


@pytest.mark.parametrize("name", RULE_SETS)
def test_every_spot_is_hit_by_pointing_at_its_place_on_every_screen(at_table, name):
    table, rules = at_table(name), RULE_SETS[name]
    expect(table.page.locator("[data-spot]")).to_have_count(len(rules.spots))
    assert table.page.evaluate(PAGE_SIZE) == [1280, 800]
    clicked = point_at_every_spot(table, rules, "across")

    tall = {"viewport": {"width": 360, "height": 844}}
    for device, shape in [(tall, "upright"), (UPRIGHT, "folded"), (SIDEWAYS, "folded")]:
        turn(table.page, device)
        assert out_of_sight(table.page, *NEEDED_TOGETHER) == []
        assert overlapping(table.page, ".layout .cell", ".racetrack-switch") == []
        clicked += point_at_every_spot(table, rules, shape)

    expect(table.chips).to_have_text(f"{98 - len(clicked)}.00")
    accepted = table.guest.at_table(table.slug).snapshot["you"]["bets"]
    assert [bet["spot"] for bet in accepted] == clicked


def test_spots_are_named_and_can_be_played_by_keyboard(at_table):
    table = at_table()
    table.button("Number 1, pays 35 to 1").focus()
    for key in ("ArrowRight", "ArrowUp", "Enter", "ArrowRight", "ArrowUp", "Space"):
        table.page.keyboard.press(key)
    table.expect_bets({"1-2-4-5": "1", "5": "1"})
    expect(table.announcements).to_contain_text("Bet accepted: 1.00 on Corner 1-2-4-5")
