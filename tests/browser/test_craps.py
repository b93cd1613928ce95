"""The craps table and its projector, with dice of the tests' choosing."""

import itertools

import pytest
from playwright.sync_api import expect

from games.craps.dice import ALL_DICE, Roll
from games.craps.rules import POINTS, RULE_SETS
from tests.browser.accessibility import faults_on
from tests.browser.craps_page import CrapsPage, craps, seed_that_throws
from tests.browser.fitting import (
    SIDEWAYS,
    UPRIGHT,
    Ambushes,
    cut_short,
    out_of_sight,
    too_small,
    turn,
)
from tests.browser.oldest import make_oldest
from tests.browser.table_page import DESKTOP, address_of, log_in
from tests.support.hosting import make_projector, table_named
from tests.support.server import wait_until

UNDER_A_NIGHTS_STRIP = UPRIGHT | {"viewport": {"width": 360, "height": 538}}
CONTROLS = (".thrown", ".cloth button", ".panels button")
EXPLAIN = """async ([rolls, spots, stake]) => {
  const { src } = document.querySelector("script[src$='craps/main.js']");
  const { fateOf, netOf } = await import(new URL("rules.js", src));
  const explain = (roll, spot) => `${fateOf(spot, roll)} ${netOf({ spot, stake }, roll)}`;
  return rolls.map((roll) => spots.map((spot) => explain(roll, spot)).join());
}"""
WATCH_THE_THROW = """() => void new MutationObserver(() => {
  window.inTheAir ??= document.querySelector(".in-the-air") && [
    document.querySelector(".cube").getAnimations().length,
    document.querySelectorAll(".puck.on, .rolls li, .won").length,
    document.querySelector("[data-headline]").textContent,
  ];
}).observe(document.querySelector(".thrown"), { childList: true })"""
_serials = itertools.count()


@pytest.fixture(scope="module")
def pit(browser, new_casino):
    casino = new_casino()
    slow = craps("wall", result_seconds=600)
    casino.import_floor(*map(craps, ("first", "odds", "closing")), slow)
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture
def arrive(pit, new_page):
    """A guest with 98.00 in chips, and a companion who sees to the dice."""

    def at(slug, device=UPRIGHT, prepare=lambda page, casino: page):
        guest, companion = (pit.guest(f"{n}{next(_serials)}", buys="100") for n in ("Ana", "Pau"))
        guest.get("/cashier/")  # takes the receipt
        page = log_in(prepare(new_page(pit, device), pit), guest, address_of(pit))
        table = CrapsPage(page, slug, guest).open()
        table.companion = companion.at_table(slug)
        return table

    return at


def load_the_dice(pit, table, *dice):
    """The companion bets once the player's seed is in, and is not yet ready."""
    round_id = table.companion.sync()["round"]
    query = "SELECT CAST(body AS text) FROM games_move WHERE round_id = %s"
    wait_until(lambda: any('"seed"' in body for (body,) in pit.sql(query, round_id)))
    table.companion.do("bet", spot="field", stake="1", seed=seed_that_throws(pit, round_id, dice))
    return round_id


def roll(pit, table, *dice):
    round_id = load_the_dice(pit, table, *dice)
    table.companion.do("ready")
    rolls = table.page.locator(".rolls li")
    before = rolls.count()
    table.page.locator('[data-action="ready"]').press("Enter")
    expect(rolls).to_have_count(before + 1)
    table.expect_phase("betting")
    return round_id


def misfits(page):
    texts = (".throw p", ".spot > b", ".spot > small", ".odds-offers", ".panels button")
    shown = ", ".join(CONTROLS)
    return out_of_sight(page, shown, ".actions") + cut_short(page, *texts) + too_small(page, shown)


def test_a_newcomer_plays_from_the_first_roll_to_a_seven_out(pit, arrive):
    table = arrive("first")
    ambushes = Ambushes(table.page, ", ".join(CONTROLS[1:]))
    expect(table.needs).to_have_text("4–6 or 8–10 sets the point")
    assert misfits(table.page) == []
    table.bet("pass", chip="5.00")
    expect(table.needs).to_have_text("7 or 11 wins; 2, 3 or 12 loses")
    expect(table.shooter).to_have_text("You shoot: tap the dice")
    load_the_dice(pit, table, 4, 2)
    table.dice.tap()
    expect(table.shooter).to_have_text("Waiting for 1 player, or the clock")
    table.companion.do("ready")

    expect(table.needs).to_have_text("6 wins, 7 loses")
    expect(table.page.locator(".box.point")).to_have_attribute("data-number", "6")
    assert table.faces() == (4, 2)
    table.bet("pass")
    expect(table.notice).to_have_text("Pass line takes bets only while there is no point.")
    expect(table.offer("pass-odds")).to_contain_text("Add 25.00")
    table.offer("pass-odds").tap()
    table.bet("come", "place-8")
    expect(table.notice).to_contain_text("5.00 wins 5.83, rounded down")
    table.expect_bets({"pass": "5", "pass-odds": "25", "come": "5", "place-8": "5"})
    roll(pit, table, 5, 3)
    assert ambushes.found() == []

    table.open().expect_bets({"pass": "5", "pass-odds": "25", "come-8": "5", "place-8": "5"})
    assert misfits(table.page) + faults_on(table.page) == []
    table.show("last-roll")
    fates = ["won, and stays up+5.83", "standing5.00", "standing25.00", "moved to the 85.00"]
    expect(table.fates).to_contain_text(fates)
    table.show("yours")
    expect(table.page.locator(".yours li").first).to_contain_text("it must stay")
    expect(table.page.locator('.yours [name="odds"]')).to_have_count(1)  # the pass line's are full
    assert faults_on(table.page) == []
    table.press("Make it 4.80: Place on 8")
    table.expect_bets({"pass": "5", "pass-odds": "25", "come-8": "5", "place-8": "4.8"})
    expect(table.chips).to_have_text("64.03")
    table.press("Take down Place on 8")
    expect(table.chips).to_have_text("68.83")
    last = roll(pit, table, 3, 4)

    table.expect_bets({})
    expect(table.announcements).to_contain_text("Seven out. You lost 35.00. Pass line: lost")
    table.page.evaluate("sessionStorage.clear()")  # as in another tab, which saw no roll
    table.open().show("last-roll")
    expect(table.fates).to_contain_text(["lost−5.00", "lost−5.00", "lost−25.00"])
    table.press("Repeat")
    table.expect_bets({"pass": "5"})
    table.press("Double")
    table.expect_bets({"pass": "10"})
    table.show("main")
    table.bet("field", "field", chip="5.00")
    expect(table.needs).to_contain_text("; 7 breaks even")
    expect(table.page.locator('.rolls [tabindex="0"]')).to_have_count(1)
    table.page.goto(f"/rounds/{last}/#check")
    expect(table.page.locator(".steps li")).to_have_class(["passed"] * 4)
    expect(table.page.locator(".steps")).to_contain_text("Sent for your standing bets")


def test_odds_are_laid_in_spanish_and_fit(pit, arrive):
    table = arrive("odds", UNDER_A_NIGHTS_STRIP | {"locale": "es-ES"})
    table.bet("dont-pass", chip="25,00")
    roll(pit, table, 4, 1)
    expect(table.needs).to_have_text("Gana 7, pierde 5")
    # Of the 73.00 left, the most that 2 to 3 pays in full.
    expect(table.offer("dont-pass-odds")).to_contain_text("72,90")
    for panel, device in itertools.product(("more", "main"), (SIDEWAYS, UNDER_A_NIGHTS_STRIP)):
        turn(table.page, device)
        table.show(panel)
        assert misfits(table.page) == []
    table.offer("dont-pass-odds").tap()
    expect(table.chips).to_have_text("0,10")


def test_bets_stand_through_a_void_and_a_closed_table_rolls_on(pit, arrive):
    table = arrive("closing", DESKTOP)
    table.spot("pass").press("Enter")
    table.expect_bets({"pass": "1"})
    table.spot("hard-4").press("ArrowRight")
    expect(table.spot("hard-6")).to_be_focused()
    table.spot("hard-4").press("Enter")
    table.expect_bets({"pass": "1", "hard-4": "1"})
    roll(pit, table, 3, 3)
    expect(table.needs).to_have_text("6 or 2+2 wins; 7 or any other 4 loses")
    assert faults_on(table.page) == []

    table.bet("field")
    table.expect_bets({"pass": "1", "hard-4": "1", "field": "1"})
    pit.staff().post("/admin/games/round/do/void/", ids="closing-2", why="A die left the table")
    table.expect_bets({"pass": "1", "hard-4": "1"})
    expect(table.chips).to_have_text("96.00")
    expect(table.offer("pass-odds")).to_contain_text("Add 5.00")

    pit.staff().post("/admin/games/table/do/close/", ids=table_named(pit, "Closing"), why="Late")
    expect(table.notice).to_contain_text("1.00 came back to your chips, because the table is clos")
    for _ in ("as it happens", "and afresh"):
        expect(table.headline).to_have_text("No more bets")
        table.expect_bets({"pass": "1"})
        expect(table.offer("pass-odds")).to_be_hidden()
        expect(table.button("Ready")).to_be_enabled()
        table.open()


def test_the_projector_shows_the_throw_and_explains_by_the_tables_rules(pit, new_page, arrive):
    wall = CrapsPage(new_page(pit), "wall")
    wall.page.goto(make_projector(pit, "Wall")[1])
    table = arrive("wall", prepare=make_oldest)
    table.bet("pass")
    expect(wall.shooter).to_contain_text("Shooter: Ana")
    expect(wall.spot("pass").locator(".spot-others")).to_contain_text("1.00")
    load_the_dice(pit, table, 6, 3)
    table.companion.do("ready")
    wall.page.evaluate(WATCH_THE_THROW)
    table.dice.tap()
    assert wall.page.wait_for_function("() => window.inTheAir").json_value() == [
        1,
        0,
        "No more bets",
    ]
    expect(wall.headline).to_have_text("9 becomes the point")
    wall.page.reload()
    expect(wall.page.locator(".box.point")).to_have_attribute("data-number", "9")
    assert (wall.faces(), wall.page.locator(".in-the-air").count()) == ((6, 3), 0)
    assert out_of_sight(wall.page, ".cloth", ".throw p") + faults_on(wall.page) == []

    rules, stake = RULE_SETS["standard"], 7_10
    rolls = [Roll(point, dice) for point in POINTS for dice in ALL_DICE]
    explained = table.page.evaluate(
        EXPLAIN, [[each._asdict() for each in rolls], list(rules.spots), stake]
    )
    assert explained == [
        ",".join(f"{fate.verdict} {fate.net(stake)}" for fate in rules.fates(each).values())
        for each in rolls
    ]
