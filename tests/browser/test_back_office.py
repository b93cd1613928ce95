"""The back office on the smallest phone, with the longest names and the largest amounts."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.table_page import PHONE

SMALLEST = PHONE | {"viewport": {"width": 360, "height": 560}}
NAME, LARGEST = "W" * 30, "1000000000"
DOOR = "/admin/accounts/doorpolicy/1/change/"

# What is past the screen's edge, also where a box of its own would scroll to it.
STICKING_OUT = """() => [...document.querySelectorAll("#header *, main *")]
  .filter((each) => !each.closest(".visually-hidden, option"))
  .flatMap((each) => [each, ...[...each.childNodes].filter((node) => node instanceof Text)])
  .filter((node) => {
    const range = document.createRange();
    range.selectNode(node);
    return (node instanceof Text ? range : node).getBoundingClientRect().right > 361;
  })
  .map((node) => (node.outerHTML ?? node.data).slice(0, 80))"""


@pytest.fixture(scope="module")
def office(browser, new_casino):
    casino = new_casino().start()
    staff, guest = casino.staff(), casino.guest(NAME, buys="100")
    money = {"ids": 1, "direction": 1, "amount": LARGEST, "why": "W" * 300}
    for key, task in enumerate(["purse/do/adjust", "transfer/do/capital", "purse/do/correct"]):
        assert staff.post(f"/admin/cashier/{task}/", key=key, **money).status_code == 302
    table = guest.at_table("wheel")
    table.do("bet", spot="17", stake="1"), table.do("say", text="W" * 100)
    staff.post(
        "/admin/accounts/exclusion/add/",
        document="12345678Z", name="W" * 200, reason="cheat", why="Seen",
    )  # fmt: skip
    yield casino, staff
    casino.close_in_good_order()


@pytest.fixture
def page(office, page_of):
    return page_of(*office, SMALLEST)


def test_nothing_is_off_the_screen(office, page):
    ((machine,),) = office[0].sql("SELECT id FROM games_table WHERE slug = 'harvest'")
    page.set_extra_http_headers({"Accept-Language": "ca"})  # whose words are the longest
    faults = {}
    for address in [
        "", "accounts/player/", "accounts/player/1/change/", "accounts/exclusion/",
        "accounts/player/do/erase_player/?ids=1", "accounts/doorentry/", "accounts/staffaction/",
        "accounts/user/", "accounts/user/add/", "cashier/purse/", "cashier/purse/1/change/",
        "cashier/transfer/", "cashier/transfer/do/takings/", "cashier/cashierpolicy/",
        "games/table/", f"games/table/{machine}/change/", "games/chatline/", "games/round/",
        "games/round/wheel-1/change/", "files/", "password_change/", "../reports/earnings/",
    ]:  # fmt: skip
        assert page.goto(f"/admin/{address}").ok
        faults[address] = page.evaluate(STICKING_OUT)
    assert {address: found for address, found in faults.items() if found} == {}


def test_no_list_of_players_is_wider_than_a_laptop(office, page_of):
    page = page_of(*office, {"viewport": {"width": 1280, "height": 720}})
    for address in ["accounts/player", "accounts/doorentry", "cashier/purse", "games/chatline"]:
        page.goto(f"/admin/{address}/")
        assert page.locator(".results").evaluate("(box) => box.scrollWidth - box.clientWidth") == 0


def test_a_list_counts_what_is_chosen_in_catalan(page):
    page.set_extra_http_headers({"Accept-Language": "ca"})
    page.goto("/admin/games/table/")
    page.locator(".action-select").first.tap(), page.locator(".action-select").last.tap()
    expect(page.locator(".action-counter")).to_contain_text("2 de ")


def test_a_task_from_a_list_shows_that_it_is_on_its_way_and_what_it_did(page):
    page.goto("/admin/accounts/player/")
    expect(page.locator("td.field-presence")).to_have_attribute("data-label", "Presence")
    assert faults_on(page) == []
    page.tap("#action-toggle")
    page.select_option("[name=action]", "mute")
    page.get_by_role("button", name="Go").tap()
    page.fill("[name=why]", "Rude")
    tapped = "(button) => (button.click(), button.getAttribute('aria-busy'))"
    assert page.get_by_role("button", name="Mute the player").evaluate(tapped) == "true"
    expect(page.locator(".messagelist .success").last).to_have_text(f"Muted 1 player: {NAME}.")
    assert page.evaluate(STICKING_OUT) == []


def test_a_clash_is_in_view_and_a_second_save_settles_it(office, page, page_of):
    colleague = page_of(*office)
    for each, capacity in [(page, "300"), (colleague, "200")]:
        each.goto(DOOR)
        each.fill("[name=capacity]", capacity), each.fill("[name=why]", "The room")
    colleague.click("[name=_save]")
    expect(colleague.locator(".messagelist")).to_contain_text("saved 1 change")
    page.tap("[name=_save]")
    expect(page.locator(".meanwhile dd")).to_have_text("was 500, is now 200")
    expect(page.locator(".meanwhile")).to_contain_text("has not been saved")
    expect(page.locator(".meanwhile")).to_be_in_viewport(ratio=1)
    expect(page.locator("[name=capacity]")).to_have_value("300")
    assert faults_on(page) == []
    page.tap("[name=_save]")
    expect(page.locator(".messagelist")).to_contain_text("saved 1 change (Capacity)")
