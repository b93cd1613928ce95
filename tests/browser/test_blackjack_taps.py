"""On the smallest phone, a tap at blackjack does what the thumb meant, and does it once."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.blackjack_page import ANY, LOW, NO_ACE, TEN, BlackjackPage, blackjack, rig
from tests.browser.fitting import (
    SIDEWAYS,
    UPRIGHT,
    Ambushes,
    middle_of,
    out_of_sight,
    places_of,
    tap_blindly,
    too_small,
)
from tests.support.hosting import host

SCREENS = {"upright": UPRIGHT, "sideways": SIDEWAYS}
QUICK = {"result_seconds": 0.3}  # which deals faster too, and leaves a thumb the least time
TABLES = [blackjack(slug, **QUICK) for slug in (*SCREENS, "covered")]
TABLES += [blackjack("slow", rules="house", **QUICK)]

STAKING = ".actions button, .insuring button, .bet, .yours .circle"
# Which hand a choice is for, and whether it is on offer.
MEANING = """(control) => control.matches(".choices *") && [
  control.disabled,
  document.querySelector(".held [aria-current]")?.textContent,
  document.querySelectorAll(".held playing-card").length,
]"""
NEEDED = (".croupier .fan", ".held .fan", ".countdown", "[data-chips]", ".choices button")

# The moment the button is offered: no finger driven from outside could be so quick.
TAP_AS_IT_COMES = """(button) => new MutationObserver((_, observer) => {
  if (button.disabled) return;
  observer.disconnect();
  button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 }));
  window.hasTapped = true;
}).observe(button, { attributeFilter: ["disabled"] })"""
_serials = itertools.count()


@pytest.fixture(scope="module")
def salon(browser, new_casino):
    casino = new_casino()
    casino.import_floor(*TABLES)
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture
def arrive(salon, page_of):
    def at(slug, device=UPRIGHT):
        guest = salon.guest(f"Guest{next(_serials)}", buys="100")
        guest.get("/cashier/")  # takes the receipt, which the next page would show
        return BlackjackPage(page_of(salon, guest, device), slug, guest, tapped=True).open()

    return at


def actions_sent(table):
    return [command["action"] for command in table.wire.commands("act")]


@pytest.mark.parametrize("screen", SCREENS)
def test_no_button_moves_or_comes_under_the_thumb_from_one_bet_to_the_next(salon, arrive, screen):
    table = arrive(screen, SCREENS[screen])
    page = table.page
    rig(salon, table, TEN, {1}, TEN, LOW, NO_ACE, NO_ACE)
    ambushes = Ambushes(page, STAKING, MEANING)
    betting = places_of(page, ".bet, .actions > button")
    table.press("Ready")

    table.expect_choices("Insure", "No insurance")
    choosing = places_of(page, ".choices button")
    assert len(choosing) == 5
    table.press("No insurance")
    for choice in ("Split", "Stand", "Stand"):
        expect(table.button(choice)).to_be_enabled()
        assert places_of(page, ".choices button") == choosing
        assert out_of_sight(page, *NEEDED) == []
        table.press(choice)

    expect(table.button("Repeat")).to_be_enabled()
    assert places_of(page, ".bet, .actions > button") == betting
    assert table.record_of(1)["actions"] == ["decline", "split", "stand", "stand"]
    assert ambushes.found() == []


def test_on_a_slow_network_a_tap_shows_at_once_and_a_second_does_nothing(salon, arrive):
    table = arrive("slow", SIDEWAYS)
    page, wire = table.page, table.wire

    def tap_twice_slowly(button):
        expect(button).to_be_enabled()
        wire.lag()
        tap_blindly(page, middle_of(button), times=2)

    def expect_pending_until_it_arrives(button):
        expect(button).to_have_attribute("aria-busy", "true")
        tap_blindly(page, middle_of(button))
        wire.catch_up()

    seat = table.button("Sit in seat 4")
    tap_twice_slowly(seat)
    expect_pending_until_it_arrives(seat)
    cards = rig(salon, table, {2, 3}, range(2, 10), {2, 3}, NO_ACE, LOW)
    tap_twice_slowly(table.button("Ready"))
    expect_pending_until_it_arrives(table.button("Ready"))

    hit = table.choice("hit")
    expect(hit).to_be_enabled()
    assert too_small(page, ".choices button", least=80) == []
    tap_twice_slowly(hit)
    tap_blindly(page, middle_of(table.choice("stand")))
    hit.evaluate(TAP_AS_IT_COMES)
    expect_pending_until_it_arrives(hit)
    page.wait_for_function("() => window.hasTapped")
    expect(hit).to_be_enabled()
    table.expect_cards(table.close_up, [cards[0], cards[2], cards[4]])
    table.press("Stand")

    tap_twice_slowly(table.button("Repeat"))
    expect(page.locator(".pile")).to_contain_class("pending")
    wire.catch_up()
    expect(page.locator(".pile")).not_to_contain_class("pending")
    sent = [command["type"] for command in wire.sent if "id" in command]
    assert sent == ["sit", "ready", "act", "act", "bet"]
    assert table.record_of(1)["actions"] == ["hit", "stand"]


def test_what_comes_over_the_table_moves_no_button_and_hides_no_turn(salon, arrive):
    table = arrive("covered")
    page, chat = table.page, table.page.locator(".chat")
    rig(salon, table, TEN, LOW, TEN, ANY, NO_ACE, NO_ACE)
    ambushes = Ambushes(page, STAKING, MEANING)
    betting = places_of(page, STAKING)

    table.stake("100.00")
    expect(table.notice).to_be_visible()
    assert places_of(page, STAKING) == betting
    assert out_of_sight(page, ".countdown", ".bet", ".actions > button") == []
    tap_blindly(page, middle_of(page.locator(".placard > p a")))
    expect(table.notice).to_have_count(0)

    table.press("Chat")
    table.press("Ready")
    expect(table.button("Stand")).to_be_enabled()
    expect(chat).to_be_hidden()
    choosing = places_of(page, ".choices button")
    host(salon, "night/announce", words="Supper is served in the garden, and the raffle follows")
    expect(page.locator(".announcement")).to_be_visible()
    assert places_of(page, ".choices button") == choosing
    assert out_of_sight(page, *NEEDED) == []
    host(salon, "night/take_down")
    expect(page.locator(".announcement")).to_be_hidden()

    table.press("Chat")
    chat.get_by_role("textbox").fill("Half a li")
    table.press("Split")
    expect(table.close_up.locator(".hand")).to_have_count(2)
    expect(table.button("Stand")).to_be_enabled()
    expect(chat.get_by_role("textbox")).to_be_visible()
    table.touch(chat.get_by_role("button", name="Close"))

    table.wire.go_silent()
    elsewhere = table.guest.at_table("covered")
    while turn := elsewhere.sync().get("turn"):
        elsewhere.do("act", turn=turn["turn"], action="stand")
    table.wire.wait_for("opened")
    table.wire.mend()
    table.wire.cut()
    expect(page.locator(".missed")).to_be_visible()
    expect(table.button("Repeat")).to_be_enabled()
    assert places_of(page, STAKING) == betting
    assert ambushes.found() == []
