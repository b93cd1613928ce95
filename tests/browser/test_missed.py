"""A result that the player did not watch is told once, and Repeat stakes their true last bets."""

import itertools
import time

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.blackjack_page import BlackjackPage, blackjack
from tests.browser.slots_page import SlotsPage, machine
from tests.browser.table_page import PHONE, TablePage
from tests.support.server import roulette, wait_until

TINY_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Whichever pocket comes, these lose 1.00 in all.
SURE_LOSS = [{"spot": spot, "stake": "1"} for spot in map(str, range(37))]
_serials = itertools.count()


@pytest.fixture(scope="module")
def casino(browser, new_casino):
    casino = new_casino()
    wheels = ["dropped", "hidden", "frozen", "watched", "elsewhere", "voided", "changed"]
    cards = blackjack("cards", rules="house", turn_seconds=0.3, result_seconds=0.2)
    unhurried = blackjack("unhurried", rules="house", turn_seconds=3, result_seconds=1)
    casino.import_floor(*map(roulette, wheels), cards, unhurried, machine("fruit"))
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture
def guest(casino):
    guest = casino.guest(f"Guest{next(_serials)}", buys="100")
    guest.get("/cashier/")  # takes the receipt, which the next page would show
    return guest


@pytest.fixture
def arrive(casino, guest, page_of):
    def at(slug, kind=TablePage, tapped=False):
        return kind(page_of(casino, guest, TINY_PHONE), slug, guest, tapped).open()

    return at


def spin(guest, slug, bets=SURE_LOSS):
    """As the player's other phone would."""
    socket = guest.at_table(slug)
    socket.do("bet", bets=bets)
    socket.do("ready")
    settled = socket.next("settled")
    socket.next("opened")
    return settled


def come_back(table):
    table.wire.wait_for("opened")  # all before it has then been lost
    table.wire.mend()
    table.wire.cut()


def card(table):
    return table.page.locator(".missed")


def expect_told(table, round_id, *words):
    for each in words:
        expect(card(table)).to_contain_text(each)
    expect(card(table).get_by_role("link")).to_have_attribute("href", f"/rounds/{round_id}/")


def expect_not_told_again(table):
    table.page.reload()
    table.expect_phase("betting")
    expect(card(table)).to_be_hidden()


def test_a_spin_through_a_dropped_network_is_told_once(arrive, guest):
    table = arrive("dropped", tapped=True)
    table.wire.go_silent()
    pocket = spin(guest, "dropped")["pocket"]
    come_back(table)
    expect_told(table, "dropped-1", "You lost 1.00", f"Your last round · {pocket}")
    expect(table.announcements).to_contain_text(f"You lost 1.00. Your last round · {pocket}")
    expect(table.chips).to_have_text("97.00")
    assert faults_on(table.page) == []

    table.press("Close")
    expect(table.page.get_by_role("link", name="Rules")).to_be_focused()
    table.wire.cut()
    table.wire.wait_for("snapshot", count=3)
    expect(card(table)).to_be_hidden()
    expect_not_told_again(table)


def test_a_spin_in_a_hidden_tab_is_told_when_it_is_looked_at(arrive, guest):
    table = arrive("hidden")
    table.page.evaluate(SET_HIDDEN, True)
    spin(guest, "hidden")
    expect(table.chips).to_have_text("97.00")
    expect(card(table)).to_be_hidden()
    table.page.evaluate(SET_HIDDEN, False)
    expect_told(table, "hidden-1", "You lost 1.00")


def test_a_phone_that_is_handed_the_whole_spin_on_waking_is_told(arrive, guest):
    table = arrive("frozen")
    debugger, pauses = table.page.context.new_cdp_session(table.page), []
    debugger.on("Debugger.paused", lambda pause: pauses.append(pause))
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    wait_until(lambda: debugger.send("Debugger.enable") and pauses)
    reveal_at = spin(guest, "frozen")["reveal_at"]
    wait_until(lambda: time.time() * 1000 > reveal_at + 3000)
    debugger.send("Debugger.resume")
    expect_told(table, "frozen-1", "You lost 1.00")


def test_a_spin_that_was_watched_is_not_told_again(arrive, guest):
    table = arrive("watched")
    table.page.clock.set_fixed_time(0)  # so that a busy machine cannot make it seem late
    spin(guest, "watched")
    expect(table.chips).to_have_text("97.00")
    expect(card(table)).to_be_hidden()
    expect_not_told_again(table)


def test_repeat_stakes_the_last_bets_from_whichever_phone(arrive, guest):
    spin(guest, "elsewhere", [{"spot": "17", "stake": "1"}])
    table = arrive("elsewhere", tapped=True)
    table.wire.go_silent()
    spin(guest, "elsewhere", [{"spot": "red", "stake": "2"}, {"spot": "5", "stake": "1"}])
    come_back(table)
    expect_told(table, "elsewhere-2")
    table.press("Repeat")
    table.expect_bets({"red": "2", "5": "1"})


def test_a_void_is_told_to_who_had_a_stake(casino, arrive):
    table = arrive("voided")
    table.bet("17")
    table.expect_bets({"17": "1"})
    casino.staff().post("/admin/games/round/do/void/", ids="voided-1", why="<b>Fire")
    expect_told(table, "voided-1", "Called off: 1.00 came back", "<b>Fire")
    table.page.evaluate("localStorage.clear()")  # as on a phone that was away
    table.page.reload()
    expect_told(table, "voided-1", "Called off: 1.00 came back", "<b>Fire")
    expect_not_told_again(table)
    table.press("Repeat")
    table.expect_bets({"17": "1"})
    assert "every stake went back" in table.guest.get("/rounds/voided-1/").text


def test_it_outlasts_the_reload_that_new_rules_bring(casino, arrive, guest):
    table = arrive("changed", tapped=True)
    table.wire.go_silent()
    spin(guest, "changed")
    casino.import_floor({"slug": "changed", "rules": "american"})
    wait_until(lambda: guest.at_table("changed").snapshot["settings"]["rules"] == "american")
    come_back(table)
    expect(table.spot("00")).to_be_visible()
    expect_told(table, "changed-1", "You lost 1.00")


def test_a_hand_that_the_clock_played_is_told_even_on_a_lit_screen(arrive, guest):
    table, socket = arrive("cards", BlackjackPage), guest.at_table("cards")
    last = {"timed_out": False}
    while not last["timed_out"]:  # a hand that is 21 at once has no turn
        socket.do("bet", stake="2.50")
        socket.do("ready")
        socket.next("opened")
        last = socket.sync()["you"]["last"]
    expect_told(table, last["round"], "The clock played your hand")
    table.press("Repeat")
    expect(table.page.locator("[data-stake]")).to_have_text("2.50")


def test_the_account_of_a_hand_whose_end_was_missed_is_not_left_half_told(arrive, guest):
    table = arrive("unhurried", BlackjackPage, tapped=True)
    socket, lines = guest.at_table("unhurried"), table.account
    table.wire.loses_heard = lambda message: True
    snapshot = {"turns": []}
    while not snapshot["turns"]:  # a hand that is 21 at once has no turn
        wait_until(lambda: socket.sync()["phase"] == "betting")
        socket.do("bet", stake="2.50")
        socket.do("ready")
        snapshot = wait_until(lambda: (now := socket.sync())["view"].get("account") and now)
    table.wire.tell_page("snapshot", **snapshot)
    expect(lines).not_to_have_count(0)

    wait_until(lambda: socket.sync()["round"] != snapshot["round"])
    come_back(table)
    expect_told(table, snapshot["round"])
    expect(lines).to_have_count(0)


def test_the_reels_rest_on_the_play_that_was_missed(casino, guest, new_page):
    table = SlotsPage(new_page(casino, TINY_PHONE), casino, guest, "fruit", tapped=True)
    before = fruits = table.fruits_on_the_line()
    table.wire.go_silent()
    socket = guest.at_table("fruit")
    socket.do("insert", amount="50")
    while [fruit.lower() for fruit in fruits] == [fruit.lower() for fruit in before]:
        socket.do("play", round=(played := socket.sync()["round"]))
        socket.next("opened")
        fruits = socket.sync()["you"]["last"]["fruits"]
    come_back(table)
    expect_told(table, played)
    assert [fruit.lower() for fruit in table.fruits_on_the_line()] == fruits


def test_a_play_at_a_machine_is_told(casino, guest, new_page):
    socket = guest.at_table("fruit")
    socket.do("insert", amount="5")
    socket.do("play", round=(played := socket.sync()["round"]))
    wait_until(lambda: socket.sync()["you"]["last"])
    table = SlotsPage(new_page(casino, TINY_PHONE), casino, guest, "fruit")
    expect_told(table, played, "You win 3.00")
    expect_not_told_again(table)
