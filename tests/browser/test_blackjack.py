"""Blackjack through its page, against the real server."""

import itertools
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.browser.blackjack_page import ANY, LOW, NO_ACE, TEN, BlackjackPage, blackjack, rig
from tests.browser.table_page import DESKTOP, PHONE, SMALL_PHONE, address_of, log_in

TABLES = (
    blackjack("three", rules="house", turn_seconds=9),
    blackjack("split"),
    blackjack("insure"),
    blackjack("show", rules="house"),
    blackjack("again", rules="house", result_seconds=0.3),
    blackjack("full"),
)
# Notes what the page shows whenever it changes, so that a test misses no moment of a deal.
FILM = """() => {
  const text = (selector) => document.querySelector(selector).textContent;
  window.film = [];
  new MutationObserver(() => film.push({
    cards: document.querySelectorAll(":is(.croupier, .places) playing-card[card]").length,
    chips: text("[data-chips]"),
    verdict: /won|wins|lost|loses|even/i.test(text(".table")),
  })).observe(document.body, { childList: true, subtree: true, characterData: true });
}"""
_serials = itertools.count()


@pytest.fixture(scope="module")
def salon(browser, new_casino):
    casino = new_casino()
    casino.import_floor(*TABLES)
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture
def arrive(salon, new_page):
    """Brings a new guest, with 98.00 in chips, to a table's page."""

    def at(slug, nickname=None, device=DESKTOP):
        guest = salon.guest(nickname or f"Guest{next(_serials)}", buys="100")
        guest.get("/cashier/")  # takes the receipt, which the next page would show
        page = log_in(new_page(salon, device), guest, address_of(salon))
        return BlackjackPage(page, slug, guest).open()

    return at


def test_three_players_share_a_table_and_one_who_drops_does_not_hold_it_up(salon, arrive):
    ana, bruno = arrive("three", "Ana"), arrive("three", "Bruno", PHONE)
    carla = arrive("three", "Carla", SMALL_PHONE)
    for player, seat in ((ana, 2), (bruno, 4), (carla, 7)):
        player.press(f"Sit in seat {seat}")
        expect(player.place(seat)).to_contain_text("You")
    bruno.stake("5.00")
    carla.stake("1.00")
    expect(ana.place(4)).to_contain_text("5.00")
    expect(ana.place(7)).to_contain_text("1.00")
    cards = rig(salon, ana, NO_ACE, NO_ACE, NO_ACE, ANY, NO_ACE, NO_ACE, NO_ACE)
    for player in (ana, bruno, carla):
        player.press("Ready")

    ana.expect_choices("Hit", "Stand")
    ana.page.keyboard.press("s")
    bruno.expect_choices("Hit", "Stand")
    bruno.page.close()
    expect(carla.headline).to_have_text("Bruno’s turn")
    carla.expect_choices()
    carla.expect_cards(carla.croupier, [cards[3], None])
    carla.press("Stand")

    for player in (ana, carla):
        player.expect_phase("settled")
        player.expect_cards(player.place(4), [cards[1], cards[5]])
        expect(player.account.filter(has_text="Bruno runs out of time")).to_have_count(1)
    record = ana.record_of(1)
    assert (record["actions"], record["timeouts"]) == (["stand"] * 3, [1])
    anas, brunos, carlas = (str(98 + Decimal(net)) for net in record["net"])
    expect(ana.chips).to_have_text(anas)
    expect(carla.chips).to_have_text(carlas)
    assert bruno.guest.at_table("three").snapshot["you"]["chips"] == brunos


def test_a_split_and_a_double_with_one_thumb_on_a_small_phone(salon, arrive):
    table = arrive("split", device=SMALL_PHONE)
    cards = rig(salon, table, TEN, LOW, TEN, ANY, NO_ACE, ANY, range(2, 10))
    table.press("Ready")
    table.expect_choices("Hit", "Stand", "Double", "Split", "Surrender")
    table.press("Hint")
    expect(table.close_up).to_contain_text("Best play: Stand")
    table.press("Split")
    first, second = (table.close_up.locator(".hand").nth(position) for position in (0, 1))
    table.expect_cards(second, [cards[2]])
    table.press("Double")
    table.expect_cards(first, [cards[0], cards[4], cards[5]])
    table.expect_choices("Hit", "Stand", "Double")

    table.page.reload()
    table.expect_cards(second, [cards[2], cards[6]])
    expect(second).to_have_attribute("aria-current", "true")
    expect(table.account.filter(has_text="doubles")).to_have_count(1)
    expect(table.chips).to_have_text("68.00")
    for part in (table.croupier, first, second, table.button("Stand")):
        expect(part).to_be_in_viewport(ratio=1)
    assert table.page.evaluate("document.documentElement.scrollWidth") == 360

    table.press("Stand")
    table.expect_phase("settled")
    assert table.record_of(1)["actions"] == ["split", "double", "stand"]
    expect(table.chips).to_have_text(str(98 + table.net_of(1)))
    table.page.get_by_role("link", name="Last round").click()
    hands = table.page.locator(".hand-row")
    table.expect_cards(hands, [cards[at] for at in (0, 4, 5, 2, 6)])


def test_insurance_that_only_saves_the_stake_is_not_celebrated(salon, arrive):
    table = arrive("insure")
    rig(salon, table, NO_ACE, {1}, NO_ACE, TEN)
    table.press("Ready")
    table.expect_choices("Insure", "No insurance")
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert table.page.evaluate(size) == [1280, 800]
    table.page.keyboard.press("i")
    expect(table.headline).to_have_text("Croupier has blackjack")
    expect(table.close_up).to_contain_text("You broke even")
    expect(table.close_up).to_contain_text("Insurance +10.00")
    expect(table.announcements).to_contain_text("breaks even")
    expect(table.page.locator(".won")).to_have_count(0)


def test_cards_come_one_at_a_time_and_the_result_waits_for_the_last(salon, arrive):
    table = arrive("show")
    rig(salon, table, {1}, LOW, TEN)
    expect(table.chips).to_have_text("88.00")
    table.page.evaluate(FILM)
    table.press("Ready")
    expect(table.close_up).to_contain_text("You won 15.00")
    expect(table.chips).to_have_text("113.00")
    expect(table.close_up).to_contain_class("won")

    film = table.page.evaluate("film")
    assert {frame["cards"] for frame in film} >= {1, 2, 3, 4}
    early = {(frame["chips"], frame["verdict"]) for frame in film if frame["cards"] < 4}
    assert early == {("88.00", False)}


def test_a_bet_is_built_taken_back_and_repeated(salon, arrive):
    table = arrive("again")
    stake = table.page.locator("[data-stake]")
    rig(salon, table, {1}, LOW, TEN)
    table.stake("5.00")
    table.page.keyboard.press("b")
    expect(table.chips).to_have_text("78.00")
    table.page.get_by_label("Play with letter keys").uncheck()
    table.page.keyboard.press("b")
    table.press("Undo")
    expect(stake).to_have_text("15.00")
    table.press("Ready")
    expect(table.chips).to_have_text("120.50")
    table.press("Repeat")
    expect(table.place(1)).to_contain_text("15.00")
    table.press("Clear")
    expect(table.chips).to_have_text("120.50")
    expect(stake).to_be_empty()


def test_a_guest_watches_a_full_table_and_takes_the_seat_that_comes_free(salon, arrive):
    sockets = [salon.guest(f"Sitter{seat}", buys="10").at_table("full") for seat in range(1, 8)]
    for socket in sockets:
        socket.do("sit")
    table = arrive("full", device=PHONE)
    expect(table.page.get_by_text("The table is full.")).to_be_visible()
    sockets[2].do("bet", stake="1.00")
    for socket in sockets:
        socket.send("ready")
    expect(table.close_up).to_contain_text("Watching Sitter3")
    sockets[5].do("leave")
    table.press("Sit in seat 6")
    expect(table.place(6)).to_contain_text("You")
    table.expect_choices()
