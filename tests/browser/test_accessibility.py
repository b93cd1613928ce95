"""axe-core on the players' pages, the projector and the report; each game by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.blackjack_page import seed_that_deals
from tests.browser.table_page import DESKTOP, SMALL_PHONE
from tests.support.hosting import host, make_projector
from tests.support.people import registration

RESULT = re.compile("w[io]n|los[et]|even|tie", re.IGNORECASE)
on_both = pytest.mark.parametrize("device", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])


@pytest.fixture(scope="module")
def floor(browser, new_casino):
    """The starting lobby, on clocks that wait, with a finished round of each game."""
    casino = new_casino()
    waiting = {"betting_seconds": 600, "result_seconds": 0.5}
    casino.import_floor(
        {"slug": "european", **waiting},
        {"slug": "french", **waiting},
        {"slug": "twenty-one", **waiting, "turn_seconds": 0.1},
        {"slug": "classic", **waiting, "turn_seconds": 600},
        {"slug": "harvest", "play_seconds": 0.3},
    )
    casino.regular, casino.rounds = casino.start().guest("Regular", buys="100"), []
    for slug, commands in {
        "french": [("bet", {"spot": "17", "stake": "1"}), ("ready", {})],
        "twenty-one": [("bet", {"stake": "1"}), ("ready", {})],
        "harvest": [("insert", {"amount": "1"}), ("play", {})],
    }.items():
        socket = casino.regular.at_table(slug)
        for kind, fields in commands:
            socket.do(kind, **fields)
        casino.rounds.append(socket.next("settled")["round"])
    yield casino
    casino.close_in_good_order()


def faults_at(page, *paths):
    found = {}
    for path in paths:
        page.goto(path)
        found[path] = faults_on(page)
    return {path: faults for path, faults in found.items() if faults}


def tab_to(page, target):
    expect(target).to_be_enabled()
    for _press in range(80):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def press(page, name):
    tab_to(page, page.get_by_role("button", name=re.compile(rf"^{name}\b")).first)
    page.keyboard.press("Enter")


def arrive(floor, page_of, slug, device):
    nickname = f"{slug}-{device['viewport']['width']}"
    guest = floor.guest(nickname, buys="100")
    guest.get("/cashier/")  # takes the receipt
    page = page_of(floor, guest, device)
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"/tables/{slug}/")
    expect(page.locator(".table")).to_have_attribute("data-phase", "betting")
    assert faults_on(page) == []
    return page, guest


@on_both
def test_a_visitors_pages(floor, new_page, device):
    page = new_page(floor, device)
    rules = [f"/tables/{slug}/rules/" for slug in ("french", "classic", "orchard")]
    assert faults_at(page, "/", "/login/", *rules, "/register/") == {}
    for name, value in registration("Regular", document_number="12345678A").items():
        if name != "document_type":
            page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    expect(page.get_by_text("check letter")).to_be_visible()
    assert faults_on(page) == []


@on_both
def test_a_players_pages_and_the_report(floor, page_of, device):
    own = ["/", "/cashier/", "/cashier/statement/", "/history/", "/limits/", "/password/"]
    own += ["/standings/"]
    rounds = [f"/rounds/{each}/" for each in floor.rounds]
    assert faults_at(page_of(floor, floor.regular, device), *own, *rounds) == {}
    assert faults_at(page_of(floor, floor.staff(), device), "/reports/earnings/") == {}


@pytest.mark.parametrize(
    ("name", "slug"), [("French roulette", "french"), ("House blackjack", "twenty-one")]
)
def test_the_projector(floor, new_page, name, slug):
    host(floor, "night/announce", words="Dinner is served")
    socket, page = floor.regular.at_table(slug), new_page(floor)
    if socket.snapshot["phase"] != "betting":
        socket.next("opened")
    socket.do("bet", spot="17", stake="1")
    page.goto(make_projector(floor, name)[1])
    expect(page.get_by_text("Dinner is served")).to_be_visible()
    expect(page.locator(".countdown")).to_have_text(re.compile(r"\d"))
    assert faults_on(page) == []


@on_both
def test_roulette_by_keyboard(floor, page_of, device):
    page, guest = arrive(floor, page_of, "european", device)
    tab_to(page, page.locator('[data-spot][tabindex="0"]').first)
    page.keyboard.press("Enter")
    expect(page.locator(".stack .yours")).to_have_count(1)
    assert faults_on(page) == []
    press(page, "Ready")
    expect(page.locator("[data-announcements]")).to_contain_text(RESULT)
    press(page, "Buy more chips")
    assert faults_on(page) == []
    guest.post("/leave/")


@on_both
def test_blackjack_by_keyboard(floor, page_of, device):
    page, guest = arrive(floor, page_of, "classic", device)
    said, companion = page.locator("[data-announcements]"), floor.regular.at_table("classic")
    tab_to(page, page.locator('[data-action="bet"]'))
    page.keyboard.press("Enter")
    expect(said).to_contain_text("Bet accepted")
    seed, _cards = seed_that_deals(
        floor,
        companion.round,
        "classic",
        lambda pack: all(str(card)[0] != "A" for card in pack[:6]),
    )
    companion.do("bet", stake="1", seed=seed), companion.do("ready")
    press(page, "Ready")
    expect(said).to_contain_text("Your turn")
    assert faults_on(page) == []
    press(page, "Stand")
    turn = companion.next("turn", lambda each: each["player"] == "Regular")
    companion.do("act", turn=turn["turn"], action="stand"), companion.do("leave")
    expect(said).to_contain_text(RESULT)
    assert faults_on(page) == []
    guest.post("/leave/")


@on_both
def test_a_slot_machine_by_keyboard(floor, page_of, device):
    page, _guest = arrive(floor, page_of, "harvest", device)
    press(page, "Insert all")
    press(page, "Play")
    expect(page.locator("[data-announcements]")).to_contain_text(
        re.compile("berry|melon|banana|pea", re.IGNORECASE)
    )
    assert faults_on(page) == []
    press(page, "Collect")
    expect(page.get_by_role("button", name="Collect")).to_be_disabled()
