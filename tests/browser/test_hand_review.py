"""Stepping through a finished hand of hold'em, and checking it, on plain HTTP."""

from functools import partial

from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.fitting import overlapping
from tests.browser.holdem_page import Company, HoldemPage
from tests.browser.table_page import PHONE
from tests.support.holdem import holdem
from tests.support.server import wait_until

SMALLEST = PHONE | {"viewport": {"width": 360, "height": 560}}
TABLE = {"min_buy_in": "1.00", "result_seconds": 0, "turn_seconds": 600}
DEALT = """(round) => Object.entries(localStorage)
  .flatMap(([name, kept]) => (name.endsWith("/rounds") ? JSON.parse(kept) : []))
  .find((note) => note.round === round && note.hole)"""


def seated(house, slug, *stacks):
    """New guests on bare sockets, from seat 1, which will have the first big blind."""
    house.import_floor(holdem(slug, **TABLE))
    company = Company(house, slug)
    guests = [house.guest(f"{slug}{seat}", buys="100") for seat in range(1, len(stacks) + 1)]
    for seat, (guest, stack) in enumerate(zip(guests, stacks, strict=True), 1):
        guest.get("/cashier/")  # takes the receipt
        company.seat(guest, seat, stack)
    return company, guests


def test_a_player_who_folded_steps_through_the_hand_and_checks_it(house, page_of):
    company, guests = seated(house, "review", "30", "5", "40", "20")
    company.begin()
    company.act("all in", "fold", "all in", "call")
    page = page_of(house, guests[2], SMALLEST)
    page.goto("/rounds/review-1/")

    said, own = page.locator(".stepper [role=status]"), page.locator(".replay-seat.own")
    board = page.locator(".replay-board playing-card:visible")
    expect(page.locator(".stepper-caption")).to_contain_text("Main pot")
    expect(page.locator(".replay-board .marked").first).to_be_visible()
    expect(own.locator(".faces playing-card:visible")).to_have_count(2)
    assert page.locator(".stepper-table").bounding_box()["height"] <= 560
    expect(page.get_by_role("img", name="The button")).to_have_text("D")
    expect(page.locator("[data-figure=won]:not(:empty)").first).to_contain_text("Took ")
    assert overlapping(page, ".own .faces", ".own .replay-folded") == []

    page.get_by_role("button", name="First step").click()
    expect(said).to_contain_text("review3 had the button. Step 1 of")
    expect(page.locator(".replay playing-card:visible")).to_have_count(0)
    for key in ["ArrowLeft", *["ArrowRight"] * 5]:
        page.keyboard.press(key)
    expect(said).to_contain_text("review3 folded. Step 6 of")
    raiser = page.get_by_role("group", name="review2")
    expect(raiser.locator("[data-figure]")).to_have_text(["0.00", "5.00", ""])
    expect(raiser.locator(".faces")).to_be_hidden()
    page.get_by_text("The flop").click()
    expect(board).to_have_count(3)
    expect(page.locator(".replay-pots li")).to_have_text(["Main pot 15.00", "Side pot 1 30.00"])
    page.get_by_role("button", name="Next step").press("End")
    expect(board).to_have_count(5)

    assert page.evaluate("!crypto.subtle")
    page.get_by_role("button", name="Check this round").click()
    expect(page.locator(".steps .passed h3")).to_contain_text(
        ["The seals", "Your cards", "The cards shown", "The result"]
    )
    expect(page.locator(".verdict")).to_contain_text("not everything could be checked")
    assert faults_on(page) == []


def test_a_hand_without_a_showdown_keeps_its_figures_in_their_columns(house, page_of):
    company, guests = seated(house, "unshown", "20", "20")
    company.begin()
    company.act("fold")
    wait_until(lambda: company.sockets[1].sync()["you"].get("last"))
    page = page_of(house, guests[0], SMALLEST)
    page.goto("/history/")
    staked, net = (each.bounding_box() for each in page.locator(".played td.number").all())
    assert (staked["y"], staked["x"] < net["x"]) == (net["y"], True)


def test_every_step_holds_for_a_browser_that_was_at_the_table(house, page_of):
    company, guests = seated(house, "noted", "20", "20")
    page = page_of(house, guests[0])
    HoldemPage(page, "noted", guests[0]).open()
    company.begin()
    for number in range(1, 10):  # on a busy machine, a seed can miss its two seconds
        note = wait_until(partial(page.evaluate, DEALT, f"noted-{number}"))
        company.act("fold")
        if note["accepted"] and "lineUp" in note:
            break

    page.goto(f"/rounds/{note['round']}/#check")
    expect(page.locator(".verdict")).to_contain_text("Every step holds")
    expect(page.locator(".steps")).to_contain_text("The two that this browser was dealt")
