"""The baccarat table and its projector, in a browser."""

import re
import time

import pytest
from playwright.sync_api import expect

from games.baccarat.tableau import total_of
from tests.browser.accessibility import faults_on
from tests.browser.baccarat_page import baccarat, bet_for_a_coup
from tests.browser.fitting import (
    SIDEWAYS,
    UPRIGHT,
    Ambushes,
    cut_short,
    out_of_sight,
    places_of,
    too_small,
    turn,
)
from tests.browser.table_page import TablePage
from tests.support.hosting import make_projector

PLAY = (".box", "[data-spot]", ".small-print", ".tray", ".actions")
WORDS = (".box p", ".box header", "[data-spot]", ".small-print")
# After every change to the page during the deal: the cards, and whatever would tell the result.
FILM = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const tells = ".winning, .won, .lost, .mark, .last-coups li, .slip.won, .slip-place.over";
  window.film = [];
  new MutationObserver(() => {
    if (!document.querySelector("[data-phase=revealing]")) return;
    const words = document.body.textContent.match(/wins,|You won|beats|Tie at/g) ?? [];
    film.push({
      cards: all(".box playing-card[card]").map((card) => card.getAttribute("card")),
      given: [...all(tells).map((each) => each.outerHTML), ...words],
    });
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


@pytest.fixture(scope="module")
def salon(browser, new_casino):
    casino = new_casino()
    casino.import_floor(
        baccarat("long", min_stake="0.50"),
        baccarat("idle"),
        baccarat("brisk", result_seconds=0),
        baccarat("wall", result_seconds=2),
    )
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture
def sit_at(salon, page_of):
    def arrive(slug, device=UPRIGHT, tapped=False):
        guest = salon.guest(f"At-{slug}", buys="100")
        guest.get("/cashier/")  # takes the receipt
        return TablePage(page_of(salon, guest, device), slug, guest, tapped).open()

    return arrive


def cards_on(page):
    """Player's and then Banker's, with None for one face down."""
    cards = page.locator(".box playing-card")
    return cards.evaluate_all("(cards) => cards.map((card) => card.getAttribute('card'))")


def test_a_six_card_coup_on_a_phone_gives_nothing_away(salon, sit_at):
    table = sit_at("long")
    page = table.page
    table.bet("tie", "player")
    table.press("Undo")
    table.bet("banker", chip="0.50")
    expect(page.locator(".small-print")).to_have_text(
        "On Banker, 0.50 wins 0.47, rounded down. Chips of 1.00 and up are paid in full."
    )
    expect(table.chips).to_have_text("96.50")
    other = salon.guest("Bea", buys="100").at_table("long")
    coup = bet_for_a_coup(
        salon,
        other,
        lambda coup: len(coup.cards) == 6 and coup.ending.winner == "banker",
        spot="player",
        stake="5",
    )
    expect(table.spot("player").locator(".spot-others small")).to_have_text("5.00")
    # Playwright scrolls while it waits for a guarded button.
    page.locator(".play-area").evaluate("(area) => area.scrollTo(0, 0)")
    assert out_of_sight(page, *PLAY) + cut_short(page, *WORDS) == []
    assert too_small(page, "[data-spot]") + faults_on(page) == []

    places = places_of(page, ".places > div, [data-spot]")
    ambushes = Ambushes(page, "[data-spot], .actions button")
    page.evaluate(FILM)
    other.do("ready")
    table.press("Ready")
    table.expect_phase("revealing")
    table.expect_phase("settled")
    film = page.evaluate("film")
    assert [frame["given"] for frame in film if frame["given"]] == []
    turned = [*coup.player[:2], *coup.banker[:2], coup.player[2], coup.banker[2]]
    for frame in film:
        assert sorted(frame["cards"]) == sorted(map(str, turned[: len(frame["cards"])]))
    assert len({len(frame["cards"]) for frame in film}) > 2

    high, low = total_of(coup.banker), total_of(coup.player)
    expect(table.headline).to_have_text(f"Banker wins, {high} to {low}")
    expect(table.slip.locator("li")).to_have_text(
        [f"Banker{high} beats {low}; rounded down+0.47", "TieNo tie\N{MINUS SIGN}1.00"]
    )
    expect(table.announcements).to_contain_text("You lost 0.53")
    expect(page.locator(".box b")).to_have_text([str(low), str(high)])
    assert cards_on(page) == [str(card) for card in coup.player + coup.banker]
    assert places_of(page, ".places > div, [data-spot]") == places
    assert out_of_sight(page, ".box", ".slip li") + ambushes.found() + faults_on(page) == []


def test_a_late_page_shows_the_deal_as_far_as_it_has_got_in_spanish(sit_at):
    table = sit_at("idle", UPRIGHT | {"locale": "es-ES"}, tapped=True)
    page, snapshot, now = table.page, table.wire.wait_for("snapshot"), round(time.time() * 1000)
    beat = 1_000_000  # a deal so slow that it stands still
    result = {
        "round": snapshot["round"],
        "player_cards": ["2S", "2D", "8H"],
        "banker_cards": ["AH", "2C"],
        "player_total": 2,
        "banker_total": 3,
        "winner": "banker",
        "pairs": ["player"],
        "winners": [],
        "settled_at": now - 4 * beat,
        "reveal_at": now + beat,
    }
    late = {"phase": "settled", "result": result, "recent": [result], "now": now}
    table.wire.tell_page("snapshot", **snapshot | late)
    table.expect_phase("revealing")
    assert cards_on(page) == ["2S", "2D", None, "AH", "2C"]
    expect(page.locator(".box b")).to_have_text(["4", "3"])
    expect(page.locator(".box p")).to_have_text(["Punto tiene 4 y, con 5 o menos, pide", ""])
    expect(page.locator(".mark, .winning")).to_have_count(0)
    assert page.locator(".coup").evaluate("(coup) => coup.getAnimations({ subtree: true })") == []
    for device in (UPRIGHT, SIDEWAYS):
        turn(page, device)
        assert out_of_sight(page, *PLAY) + cut_short(page, *WORDS) == []


def test_with_no_pause_the_coup_stays_to_be_read_and_a_missed_one_is_told(salon, sit_at):
    table = sit_at("brisk")
    page, socket = table.page, table.guest.at_table("brisk")
    coup = bet_for_a_coup(
        salon, socket, lambda coup: coup.ending.winner == "tie", spot="player", stake="5"
    )
    page.goto("/tables/brisk/rules/")
    socket.do("ready")
    socket.next("opened")
    table.open()
    expect(page.locator(".missed")).to_contain_text(f"Tie at {total_of(coup.player)}")
    assert cards_on(page) == [str(card) for card in coup.player + coup.banker]

    table.press("Repeat")
    expect(table.spot("player")).to_have_accessible_name("Player, pays 1 to 1, 5.00 of yours on it")
    table.spot("tie").press("Enter")
    expect(table.chips).to_have_text("92.00")
    page.get_by_role("button", name="Ready").press("Enter")
    expect(page.locator(".bead-plate .mark")).to_have_count(2)
    expect(page.locator(".box p")).to_contain_text(["Player ha", "Banker ha"])
    expect(page.locator(".bead-plate svg")).to_have_accessible_name(re.compile("first: Tie"))


def test_the_projector_deals_the_coup_and_keeps_the_roads(salon, new_page):
    screen = new_page(salon, {"viewport": {"width": 1280, "height": 720}})
    screen.goto(make_projector(salon, "Wall")[1])
    socket = salon.guest("Cai", buys="100").at_table("wall")
    coup = bet_for_a_coup(
        salon, socket, lambda coup: coup.ending.winner == "player", spot="player", stake="5"
    )
    expect(screen.locator('[data-spot="player"] .spot-others small')).to_have_text("5.00")
    screen.evaluate(FILM)
    socket.do("ready")
    expect(screen.locator(".big-road svg")).to_have_accessible_name("Oldest first: Player × 1")
    assert {len(frame["given"]) for frame in screen.evaluate("film")} <= {0}
    assert cards_on(screen) == [str(card) for card in coup.player + coup.banker]
    assert out_of_sight(screen, ".box", "[data-spot]", ".roads figure", ".roads > p") == []
    assert cut_short(screen, *WORDS) + faults_on(screen) == []
    assert screen.get_by_role("button").count() == 0
