"""Stepping through a finished hand of hold'em, and checking it, on plain HTTP."""

from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.table_page import PHONE
from tests.support.holdem import holdem
from tests.support.server import wait_until

SMALLEST = PHONE | {"viewport": {"width": 360, "height": 560}}
TABLE = {"seats": 9, "min_buy_in": "1.00", "result_seconds": 0, "turn_seconds": 60}


def play(guests, stacks, actions, slug="review"):
    """A hand with all of them in it. Gives its address, and them from the button's left."""
    sockets = [guest.at_table(slug) for guest in guests]
    for socket, stack in zip(sockets, stacks, strict=True):
        socket.do("insert", amount=stack)

    def act(text):
        wait_until(lambda: sockets[0].sync()["view"]["asked"])
        now = sockets[0].sync()
        asked, (action, _, amount) = now["view"]["asked"], text.partition(" ")
        more = {"amount": amount} if amount else {}
        speaker = sockets[asked["seat"] - 1]
        speaker.do("act", round=now["round"], turn=asked["turn"], action=action, **more)
        return now

    first = act("fold")["round"]  # the first two were dealt in alone
    wait_until(lambda: sockets[0].sync()["round"] != first)
    *_, last = map(act, actions)
    return f"/rounds/{last['round']}/", [guests[p["seat"] - 1] for p in last["view"]["places"]]


def test_a_player_who_folded_steps_through_the_hand_and_checks_it(house, page_of):
    house.import_floor(holdem("review", **TABLE))
    guests = [house.guest(f"Reviewer{name}", buys="100") for name in "ABCD"]
    actions = ["raise 5.00", "fold", "raise 20.50", "call"]
    address, (*_, button) = play(guests, ["20", "30", "5", "40"], actions)
    button.get("/cashier/")
    page = page_of(house, button, SMALLEST)
    page.goto(address)

    said, own = page.locator(".stepper [role=status]"), page.locator(".replay-seat.own")
    board = page.locator(".replay-board playing-card:visible")
    expect(page.locator(".stepper-caption")).to_contain_text("Main pot")
    expect(page.locator(".replay-board .marked").first).to_be_visible()
    expect(own.locator(".faces playing-card:visible")).to_have_count(2)
    assert page.locator(".stepper-table").bounding_box()["height"] <= 560

    page.get_by_role("button", name="First step").click()
    expect(said).to_contain_text("ReviewerD had the button. Step 1 of")
    expect(page.locator(".replay playing-card:visible")).to_have_count(0)
    for key in ["ArrowLeft", *["ArrowRight"] * 5]:
        page.keyboard.press(key)
    expect(said).to_contain_text("ReviewerD folded. Step 6 of")
    raiser = page.get_by_role("group", name="ReviewerC")
    expect(raiser.locator("[data-figure]")).to_have_text(["0.00", "5.00", ""])
    expect(raiser.locator(".faces")).to_be_hidden()
    page.get_by_text("The flop").click()
    expect(board).to_have_count(3)
    expect(page.locator(".replay-pots li")).to_have_text(["Main pot 15.00", "Side pot 1 31.00"])
    page.get_by_role("button", name="Next step").press("End")
    expect(board).to_have_count(5)

    assert page.evaluate("!crypto.subtle")
    page.get_by_role("button", name="Check this round").click()
    expect(page.locator(".steps .passed h3")).to_contain_text(
        ["The seals", "Your cards", "The cards shown", "The result"]
    )
    expect(page.locator(".verdict")).to_contain_text("not everything could be checked")
    assert faults_on(page) == []
