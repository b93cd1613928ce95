"""The hold'em table and its projector. Nobody can choose the cards, so the server says who won."""

import json
import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from games.holdem.naming import name_of
from tests.browser.accessibility import faults_on
from tests.browser.finger import Finger
from tests.browser.fitting import (
    SIDEWAYS,
    UPRIGHT,
    Ambushes,
    cut_short,
    longest_name,
    middle_of,
    out_of_sight,
    overlapping,
    tap_blindly,
    too_small,
    turn,
)
from tests.browser.holdem_page import Company, HoldemPage, begin
from tests.browser.oldest import make_oldest
from tests.browser.table_page import DESKTOP, address_of, log_in
from tests.browser.wire import Wire
from tests.support.holdem import holdem
from tests.support.hosting import make_projector
from tests.support.server import wait_until

UNDER_A_NIGHTS_STRIP = UPRIGHT | {"viewport": {"width": 360, "height": 538}}
TIME_THE_FIRST_CHOICE_AHEAD = """() => {
  let tappedAt;
  addEventListener("click", () => (tappedAt ??= performance.now()), { capture: true });
  new MutationObserver(() => {
    if (document.querySelector(".ahead:not([hidden]) .button:not(.withheld, [hidden])"))
      window.offeredAfter ??= performance.now() - tappedAt;
  }).observe(document.body, { subtree: true, attributes: true });
}"""
UNHURRIED = {"turn_seconds": 600, "result_seconds": 600}
BIG = {"small_blind": "25.00", "big_blind": "50.00", "max_buy_in": "900.00"}
# Each state of the page, from now on, in which the board is not yet whole.
WATCH_THE_BOARD = """() => {
  window.seen = new Set();
  const text = (parts) => [...document.querySelectorAll(parts)].map((each) => each.textContent);
  new MutationObserver(() => {
    const cards = document.querySelectorAll(".community playing-card").length;
    if (cards === 5 || !document.querySelector(".showing")) return;
    const told = ".behind, [data-chips], .visit [data-visit-net], .finished-hands li, .awarded";
    seen.add(text(told).join(" "));
  }).observe(document.body, { subtree: true, childList: true });
}"""
COUNT_VIBRATIONS = "navigator.vibrate = () => (window.buzzes = (window.buzzes ?? 0) + 1)"


@pytest.fixture(scope="module")
def card_room(browser, new_casino):
    casino = new_casino()
    casino.import_floor(
        holdem("friends", **UNHURRIED),
        holdem("ahead", turn_seconds=600, result_seconds=1),
        holdem("hasty", turn_seconds=0.5, result_seconds=0.5),
        holdem("gone", turn_seconds=600, result_seconds=0.5),
        holdem("on", turn_seconds=600, result_seconds=0.5),
        holdem("slow", **UNHURRIED),
        holdem("three", seats=3, turn_seconds=600, result_seconds=1),
        holdem("nine", name="Nine", seats=9, turn_seconds=600, result_seconds=600, **BIG),
    )
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture
def arrive(card_room, new_page):
    def at(slug, guest, device=UPRIGHT, prepare=lambda page, casino: page):
        guest.get("/cashier/")  # takes the receipt
        page = prepare(new_page(card_room, device), card_room)
        return HoldemPage(log_in(page, guest, address_of(card_room)), slug, guest).open()

    return at


def test_three_browsers_play_to_a_showdown_with_a_side_pot_and_one_drops_out(card_room, arrive):
    guests = [card_room.guest(name, buys="200") for name in ("Ana", "Ben", "Cai")]
    ana = arrive("friends", guests[0])
    expect(ana.headline).to_have_text("Waiting for players")
    ana.do("main", "Buy in for 100.00")
    expect(ana.detail).to_have_text("One more, and the cards are dealt")
    ana.do("main", "Invite a friend")
    expect(ana.page.get_by_role("dialog")).to_contain_text(
        f"{address_of(card_room)}/tables/friends/"
    )
    expect(ana.page.get_by_role("img", name="QR code for this table")).to_be_visible()
    ana.press("Close")
    ana.do("rest", "Sit out")
    expect(ana.chair(1)).to_contain_text("Sitting out")

    ben = arrive("friends", guests[1], DESKTOP)
    ben.amount.fill("60,5")
    ben.do("main", "Buy in for 60.50")
    ben.do("rest", "Sit out")
    cai = arrive("friends", guests[2], prepare=make_oldest)
    cai.press("Min")
    cai.do("main", "Buy in for 20.00")
    expect(ana.page.locator(".behind:visible")).to_have_text(["100.00", "60.50", "20.00"])
    expect(ana.chair(2)).to_contain_text("Sitting out")
    dealer = guests[0].at_table("friends")
    begin(card_room, "friends", dealer)

    ben.expect_turn()
    expect(ana.headline).to_have_text("Ben’s turn")
    expect(ana.chair(2).get_by_role("img", name="Has the button")).to_be_visible()
    expect(ana.cards).to_have_count(2)
    assert ana.shown(".own playing-card") == dealer.sync()["you"]["cards"]
    assert ana.shown(".chairs [card]") == []
    ben.press("Pot")
    ben.do("raise", "Raise to 3.50")
    cai.expect_turn()
    cai.press("All in")
    cai.do("raise", "All in 20.00")
    ana.expect_turn()
    expect(ana.chair(3).locator(".behind")).to_have_text("All in")
    ana.do("call", "Call 19.00")
    ben.expect_turn()
    ben.do("call", "Call 16.50")

    ana.expect_turn()
    expect(ana.pots).to_have_text([re.compile(r"Pot 60\.00$")])
    expect(ana.holding).to_have_text(str(name_of(dealer.sync()["you"]["holding"])))
    expect(ana.control("fold")).to_be_disabled()
    ana.do("call", "Check")
    ben.expect_turn()
    ben.press("All in")
    ben.do("raise", "All in 40.50")
    ana.expect_turn()
    ben.page.goto("about:blank")
    expect(cai.chair(2)).to_contain_text("Away")
    expect(ana.control("raise")).to_be_disabled()
    ana.page.evaluate(WATCH_THE_BOARD)
    ana.do("call", "Call 40.50")

    ana.expect_phase("settled")
    # The visit's net, her chips, her stack, the other two, and three empty chairs.
    assert ana.page.evaluate("[...seen]") == ["0.00 96.00 39.50 All in All in 0.00 0.00 0.00"]
    view = dealer.sync()["view"]
    places = {place["player"]: place for place in view["places"]}
    side, main = (entry for entry in view["account"] if entry["type"] == "awarded")
    ben.open()
    for page, name in ((ana, "Ana"), (ben, "Ben"), (cai, "Cai")):
        for pot, title, award in ((0, "Main pot 60.00", main), (1, "Side pot 81.00", side)):
            takers = [taker["player"] for taker in award["takers"]]
            hand = name_of(places[takers[0]]["holding"])
            expect(page.pots.nth(pot)).to_contain_text(f"{title} {', '.join(takers)}{hand}")
        five = {
            card for each in main["takers"] for card in places[each["player"]]["holding"]["cards"]
        }
        assert set(page.shown(".winning")) == five
        assert len(page.shown(".oval [card]")) == 11
        expect(page.account.filter(has_text="Ben is all in for 40.50.")).to_have_count(1)
        expect(page.account.last).to_contain_text("Main pot: ")
        net = Decimal(places[name]["net"])
        verdict = f"You {'won' if net > 0 else 'lost'} {abs(net)}" if net else "You broke even"
        expect(page.headline).to_have_text(verdict)
    expect(ben.page.locator(".missed a")).to_contain_text("Hand 1 · Showdown")
    expect(ana.page.get_by_role("link", name="Hand 1")).to_have_attribute(
        "href", "/rounds/friends-1/"
    )


def test_a_player_who_was_gone_at_the_showdown_learns_how_it_ended(card_room, arrive):
    company, guest = Company(card_room, "gone"), card_room.guest("Max", buys="100")
    company.seat(card_room.guest("Noa", buys="100"), 1, "20.00")
    socket = company.seat(guest, 2, "40.00")
    company.seat(card_room.guest("Oto", buys="100"), 3, "60.00")
    wires = []
    table = arrive("gone", guest, prepare=lambda page, _: wires.append(Wire(page)) or page)
    company.begin()
    table.expect_turn()
    table.page.locator("[data-invite]").dispatch_event("click")
    company.act("all in")
    expect(table.footing).to_have_text("You are all in.")
    expect(table.page.get_by_role("dialog")).to_be_visible()
    cards = socket.sync()["you"]["cards"]
    table.press("Close")
    wires[0].go_silent()
    for each in company.sockets.values():
        each.do("sit_out")
    company.act("call", "call")
    view = socket.sync()["view"]
    wait_until(lambda: table.page.evaluate("true") and socket.sync()["phase"] == "waiting", 30)
    wires[0].mend()
    wires[0].cut()
    expect(table.account.last).to_contain_text("Main pot: ")

    awards = [entry for entry in view["account"] if entry["type"] == "awarded"]
    card = table.page.locator(".look-back")
    for come_back in (lambda: None, table.open):
        come_back()
        expect(card).to_be_visible()
        lines = card.locator("li")
        expect(lines.first).to_contain_text(f"Your cards: {name_of(view['places'][2]['holding'])}")
        assert table.shown(".look-back [card]")[:7] == cards + view["board"]
        for line, title, award in ((2, "Main pot", awards[1]), (3, "Side pot", awards[0])):
            winner = next(p for p in view["places"] if p["seat"] == award["takers"][0]["seat"])
            for words in (title, winner["player"], award["amount"], name_of(winner["holding"])):
                expect(lines.nth(line)).to_contain_text(str(words))
    assert faults_on(table.page) == []
    card.get_by_role("button", name="Close").click()
    expect(card).to_be_hidden()


def test_a_missed_showdown_is_shown_in_the_next_hand_but_not_over_a_turn(card_room, arrive):
    company, guest = Company(card_room, "on"), card_room.guest("Rut", buys="100")
    company.seat(card_room.guest("Sam", buys="100"), 1, "50.00")
    socket = company.seat(guest, 2, "50.00")
    company.begin()
    company.act(*["call"] * 8)
    wait_until(lambda: socket.sync()["round"] == "on-2", 30)
    company.act("call")
    table = arrive("on", guest)
    card = table.page.locator(".look-back")
    table.expect_turn()
    expect(card.locator("a")).to_contain_text("Hand 1")
    expect(card).to_be_hidden()
    table.touch(table.page.locator(".missed a"))
    expect(card).to_contain_text("Your cards")
    expect(card).to_be_visible()

    table.open().expect_turn()
    expect(card.locator("a")).to_contain_text("Hand 1")
    table.do("call", "Check")
    expect(table.board).to_have_count(3)
    table.do("call", "Check")
    expect(card).to_be_visible()
    company.act("call")
    table.expect_turn()
    expect(card).to_be_hidden()
    table.page.evaluate(TIME_THE_FIRST_CHOICE_AHEAD)
    table.do("call", "Check")
    expect(table.control("fold")).to_have_text("Check/fold")
    expect(table.control("fold")).to_be_enabled()
    assert table.page.evaluate("offeredAfter") > 1000
    table.do("rest", "Sit out")
    expect(table.notice).to_have_text("You will sit out from the next hand.")
    expect(card).to_be_hidden()
    table.do("rest", "I’m back")
    expect(table.control("rest")).to_have_text("Sit out")
    expect(table.control("rest")).to_be_enabled()
    assert table.notice.count() == 0


def test_whoever_counts_as_away_is_told_of_the_short_clock_and_can_end_it(card_room, arrive):
    company, guest, wires = Company(card_room, "slow"), card_room.guest("Pia", buys="100"), []
    company.seat(guest, 1, "50.00")
    company.seat(card_room.guest("Quim", buys="100"), 2, "50.00")
    company.begin()
    company.act("call")
    table = arrive("slow", guest, prepare=lambda page, _: wires.append(Wire(page)) or page)
    table.expect_turn()
    notice, [wire] = table.page.locator(".hurried"), wires
    expect(notice).to_be_hidden()
    expect(table.control("raise")).to_be_enabled()
    table.page.evaluate("document.querySelector('.hurried').hidden = true")  # as each redraw does
    assert table.control("raise").is_enabled()
    seen = wire.wait_for("snapshot")  # a real clock this short would race the test
    wire.go_silent()
    seen["view"]["places"][0]["away"] = True
    wire.announce("totals", **{name: seen[name] for name in ("round", "seats", "view", "turns")})
    expect(notice).to_be_visible()
    expect(notice).to_contain_text("your turns now last 5 seconds")
    table.do("back", "I’m back")
    assert wire.wait_for("sit_in")


def test_peeking_choosing_ahead_topping_up_and_leaving(card_room, arrive):
    company = Company(card_room, "ahead")
    for seat, name in ((2, "Eva"), (3, "Flo")):
        company.seat(card_room.guest(name, buys="200"), seat, "100.00")
    sent = []

    def listening(page, _casino):
        page.on("websocket", lambda socket: socket.on("framesent", lambda m: sent.append(m)))
        return page

    def commands(kind):
        return [each for each in map(json.loads, sent) if each["type"] == kind]

    dee = arrive("ahead", card_room.guest("Dee", buys="200"), prepare=listening)
    page = dee.page
    page.evaluate(f"() => void ({COUNT_VIBRATIONS})")
    page.get_by_label("Vibrate at my turn").dispatch_event("click")
    dee.amount.fill("5")
    expect(dee.notice).to_have_text("Type an amount from 20.00 to 196.00.")
    dee.do("main", "Buy in for")
    dee.amount.fill("50")
    expect(dee.notice).to_have_count(0, timeout=2000)
    dee.do("main", "Buy in for 50.00")
    dee.press("Face down")
    company.begin()

    expect(dee.holding).to_have_text("Hold your cards to peek")
    assert (dee.shown(".own playing-card"), len(commands("seed"))) == ([None, None], 1)
    cards, finger = dee.guest.at_table("ahead").snapshot["you"]["cards"], Finger(page)
    finger.land(middle_of(dee.chair(1)))
    expect(dee.holding).to_have_text(re.compile("^(High card|One pair), "))
    assert dee.shown(".own playing-card") == cards
    finger.lift()
    expect(dee.holding).to_have_text("Hold your cards to peek")
    page.locator("[data-peek]").focus()
    page.keyboard.down("Space")
    assert dee.shown(".own playing-card") == cards
    page.keyboard.up("Space")
    assert dee.shown(".own playing-card") == [None, None]

    ambushes = Ambushes(page, ".rail .button", "(button) => button.dataset.guard")
    company.act("raise 3.00")
    dee.do("call", "Call 2.00")
    expect(dee.control("call")).to_have_attribute("aria-pressed", "true")
    company.act("raise 9.00")
    expect(dee.notice).to_have_text("It now costs 8.00 to call, so choose again.")
    dee.expect_turn()
    assert (commands("act"), page.evaluate("buzzes")) == ([], 2)
    page.get_by_role("slider").press("ArrowRight")
    expect(dee.control("raise")).to_have_text("Raise to 16.00")
    dee.touch(dee.amount)
    assert dee.control("raise").bounding_box()["y"] < 200  # above any keyboard
    dee.amount.fill("14,99")
    dee.do("raise", "Raise to")
    expect(dee.notice).to_have_text("Type an amount from 15.00 to 50.00.")
    dee.amount.blur()
    expect(dee.control("call")).to_be_enabled()
    tap_blindly(page, middle_of(dee.control("call")), times=2)
    company.act("call")

    expect(dee.board).to_have_count(3)
    dee.do("call", "Check")
    company.act("call", "raise 4.00")
    dee.do("call", "Call 4.00")
    company.act("call")
    expect(dee.board).to_have_count(4)
    dee.do("top-up", "Top up to 100.00")
    expect(dee.notice).to_contain_text("will be topped up to 100.00 when this hand is over")
    dee.do("fold", "Check/fold")
    company.act("raise 5.00")
    expect(dee.footing).to_have_text("You have folded.")
    assert [each["action"] for each in commands("act")] == ["call", "check", "call", "fold"]
    assert (page.evaluate("buzzes"), ambushes.found()) == (2, [])

    dee.do("rest", "Sit out")
    expect(dee.control("main")).to_have_text("I’m back")
    expect(dee.chips).to_have_text("146.00")
    company.act("fold")
    expect(dee.chair(1).locator(".behind")).to_have_text("100.00")
    expect(dee.chips).to_have_text("83.00")
    dee.do("leave", "Leave")
    went_home = "You have left the table. Your stack of 100.00 is back in your chips."
    expect(page.locator(".homecoming p")).to_have_text(went_home)
    expect(dee.chips).to_have_text("183.00")
    dee.open()
    expect(page.locator(".homecoming p")).to_have_text(went_home)
    expect(page.locator("[data-hide-cards]")).to_have_attribute("aria-pressed", "true")


def test_a_player_who_lets_the_clock_run_out_is_told_so_and_comes_back(card_room, arrive):
    gil = arrive("hasty", card_room.guest("Gil"))
    expect(gil.button("Buy chips")).to_be_visible()
    expect(gil.page.locator(".invitation")).to_contain_text("It takes at least 20.00 to buy in")
    gil.guest.buy("100")
    Company(card_room, "hasty").seat(card_room.guest("Hal", buys="100"), 1, "50.00").do("sit_in")
    expect(gil.detail).to_have_text("Hal is ready to play")
    gil.do("main", "Buy in for 98.00")
    expect(gil.footing).to_have_text("Your time ran out, so you are sitting out.")
    expect(gil.account.filter(has_text="Gil runs out of time, and folds.")).to_have_count(1)
    expect(gil.page.locator(".missed a")).to_have_text("You lost 0.50 The clock played your hand")
    gil.expect_phase("waiting")
    expect(gil.button("I’m back")).to_have_count(1)
    gil.do("main", "I’m back")
    expect(gil.account.filter(has_text="Hand 2")).to_have_count(1)


def test_the_reminder_never_covers_a_hand_and_a_full_table_can_be_watched(card_room, arrive):
    company, ida = Company(card_room, "three"), card_room.guest("Ida", buys="100")
    company.seat(card_room.guest("Jan", buys="100"), 1, "50.00")
    company.seat(ida, 2, "50.00")  # on the button, so with nothing staked
    company.seat(card_room.guest("Leo", buys="100"), 3, "50.00")
    watcher = arrive("three", card_room.guest("Kim"))
    expect(watcher.footing).to_have_text("The table is full. You can watch until a seat is free.")
    company.begin()
    expect(watcher.headline).to_have_text("Ida’s turn")
    assert watcher.shown(".oval playing-card") == [None] * 6
    expect(watcher.page.locator(".rail button:visible")).to_have_count(0)

    due = f"{datetime.now(UTC):%F %T}"
    card_room.sql("UPDATE accounts_player SET remind_at = %s WHERE nickname = 'Ida'", due)
    table = arrive("three", ida)
    reminder = table.page.get_by_role("dialog")
    table.do("fold", "Fold")
    expect(table.footing).to_have_text("You have folded.")
    expect(reminder).to_have_count(0)
    company.act("fold")
    expect(reminder).to_contain_text("Time for a breather?")
    expect(table.footing).to_have_text("You are sitting out because of the reminder.")
    table.press("Carry on")
    expect(reminder).to_have_count(0)
    table.do("main", "I’m back")
    expect(table.footing).to_have_text("You will be dealt in at the next hand.")


def test_nine_seats_fit_the_smallest_screen_and_the_wall(card_room, arrive, new_page):
    company = Company(card_room, "nine")
    guests = [card_room.guest(longest_name(seat), buys="1000") for seat in range(1, 10)]
    for seat, guest in enumerate(guests, 1):
        company.seat(guest, seat, f"{900 - seat % 3 * 111}.00")
    table = arrive("nine", guests[0], UNDER_A_NIGHTS_STRIP | {"locale": "es"})
    wall = HoldemPage(new_page(card_room), "nine", None)
    wall.page.goto(make_projector(card_room, "Nine")[1])
    company.begin()
    company.act(*["call"] * 9, "raise 125.00", *["call"] * 7, "raise 250.00", "call")

    def faults(page, *more):
        parts = (".name-plate", ".put-in", ".community", ".pot")
        covered = out_of_sight(page, ".who", *parts[1:], *more)
        figures = cut_short(page, ".behind", ".pot b", ".pot small", ".rail .button")
        return covered + overlapping(page, *parts, *more) + figures

    table.expect_turn()
    expect(table.board).to_have_count(3)
    for device in (UNDER_A_NIGHTS_STRIP, SIDEWAYS, DESKTOP, UNDER_A_NIGHTS_STRIP):
        turn(table.page, device)
        assert faults(table.page, "[data-holding]", ".rail .button", ".sizer input") == []
    assert too_small(table.page, ".rail .button", ".sizer input", ".hide-cards") == []
    assert faults_on(table.page) == []
    expect(wall.board).to_have_count(3)
    assert wall.shown(".chairs playing-card") == [None] * 18
    assert faults(wall.page) == []

    company.act(*["all in"] * 9)
    for each in (table, wall):
        expect(each.page.locator(".awarded")).to_have_count(3, timeout=30_000)
        expect(each.page.locator("[data-phase=settled]")).to_be_attached()
        assert len(each.shown(".oval [card]")) == 23
        assert faults(each.page) == []
        assert cut_short(each.page, "[data-headline]") == []
    assert faults_on(table.page) == []
