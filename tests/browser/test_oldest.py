"""The oldest browsers can play, and older ones are told that they cannot."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.browser.baccarat_page import baccarat
from tests.browser.blackjack_page import BlackjackPage, blackjack, seed_that_deals
from tests.browser.fitting import UPRIGHT
from tests.browser.oldest import make_oldest
from tests.browser.slots_page import SlotsPage, machine
from tests.browser.table_page import DESKTOP, TablePage, address_of, log_in
from tests.support.hosting import make_projector
from tests.support.server import roulette

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/{}.0.0.0 Mobile Safari/537.36"
)
COUNT_WAKE_LOCKS = """window.locks = 0;
WakeLock.prototype.request = async () => window.locks++;"""
_serials = itertools.count()


@pytest.fixture(scope="module")
def hall(browser, new_casino):
    casino = new_casino()
    casino.import_floor(
        roulette("wheel"),
        roulette("idle"),
        blackjack("cards"),
        machine("reels"),
        baccarat("coups", result_seconds=1),
    )
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture
def guest(hall):
    guest = hall.guest(f"Guest{next(_serials)}", buys="100")
    guest.get("/cashier/")  # takes the receipt, which the next page would show
    return guest


@pytest.fixture
def oldest(hall, new_page, guest):
    def open_page(device=UPRIGHT):
        return log_in(make_oldest(new_page(hall, device), hall), guest, address_of(hall))

    return open_page


def expect_every_step_to_hold(page):
    page.goto(page.locator("[data-check][href]").get_attribute("href"))
    expect(page.locator(".steps li")).to_have_class(["passed"] * 4)


def test_the_oldest_browser_plays_roulette_and_checks_the_round(oldest):
    table = TablePage(oldest(), "wheel").open()
    gone = "[[].at, [].findLast, AbortSignal.timeout, window.BroadcastChannel, crypto.subtle]"
    assert table.page.evaluate(gone) == [None] * 5
    expect(table.page.locator("html")).to_have_css("--screen-height", "560px")
    table.bet("red")
    table.expect_bets({"red": "1"})
    table.press("Ready")
    expect_every_step_to_hold(table.page)


def test_the_oldest_browser_plays_blackjack(hall, oldest, guest):
    table = BlackjackPage(oldest(), "cards", guest).open()
    socket = guest.at_table("cards")
    seed, cards = seed_that_deals(
        hall, socket.round, "classic", lambda pack: all(str(card)[0] != "A" for card in pack[:4])
    )
    table.press("Your seed random")
    table.page.get_by_role("textbox", name="Seed").fill(seed)
    table.press("Done")
    table.stake("1.00")
    table.press("Ready")
    table.choices.filter(has_text="Stand").tap()
    expect(table.page.locator(f'playing-card[card="{cards[0]}"]').first).to_be_visible()
    expect_every_step_to_hold(table.page)


def test_the_oldest_browser_plays_baccarat(oldest):
    table = TablePage(oldest(), "coups").open()
    table.bet("banker")
    table.press("Ready")
    expect(table.page.locator(".bead-plate .mark")).to_have_count(1)
    expect_every_step_to_hold(table.page)


def test_the_oldest_browser_plays_a_machine(hall, oldest, guest):
    slots = SlotsPage(oldest(), hall, guest, "reels")
    slots.insert("5.00")
    slots.play(slots.play_button.tap)
    expect(slots.credit).to_have_text("7.00")
    expect_every_step_to_hold(slots.page)


def test_a_dialog_is_modal_where_the_browser_has_none(oldest):
    page = TablePage(oldest(DESKTOP), "idle").open().page
    opener, dialog = page.locator("[data-choose-seed]"), page.get_by_role("dialog")
    field, done = dialog.get_by_role("textbox"), page.get_by_role("button")
    opener.click()
    expect(dialog).to_have_class("seed by-hand")
    expect(dialog).to_have_accessible_name("Choose your seed")
    expect(done).to_have_text(["Done"])  # all else is hidden from a screen reader
    assert page.evaluate("document.elementFromPoint(5, 5).className") == "dialog-backdrop"
    for key, reached in [("Tab", done), ("Tab", field), ("Shift+Tab", done)]:
        page.keyboard.press(key)
        expect(reached).to_be_focused()
    expect(done).to_have_css("outline-style", "solid")  # without :focus-visible
    opener.focus()
    expect(field).to_be_focused()

    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    expect(opener).to_be_focused()
    expect(page.get_by_role("button", name="Your seed")).to_be_visible()


def test_escape_is_no_answer_to_the_reminder_in_the_oldest_browser(hall, oldest):
    table = TablePage(oldest(), "idle")
    newest = "SELECT MAX(id) FROM accounts_player"
    hall.sql(f"UPDATE accounts_player SET remind_at = visit_started_at WHERE id = ({newest})")
    reminder = table.open().page.get_by_role("dialog")
    expect(reminder.get_by_role("heading")).to_be_focused()
    table.page.keyboard.press("Escape")
    table.press("Carry on")
    expect(reminder).to_be_hidden()


@pytest.mark.parametrize(
    ("agent", "notices"),
    [
        (IPHONE.format("14_8"), 1),
        (IPHONE.format("15_0"), 0),
        (ANDROID.format(99), 1),
        (ANDROID.format(100), 0),
    ],
)
def test_a_browser_below_the_floor_is_told_so(hall, new_page, agent, notices):
    page = new_page(hall, UPRIGHT | {"user_agent": agent})
    for path in ("/register/", "/admin/login/"):
        page.goto(path)
        told = page.get_by_role("alert").filter(has_text="at least iOS 15 or Chrome 100")
        expect(told).to_have_count(notices)


@pytest.mark.parametrize(("locale", "words"), [("es", "demasiado antiguo"), ("ca", "massa antic")])
def test_it_is_told_in_its_own_language(hall, new_page, locale, words):
    page = new_page(hall, UPRIGHT | {"user_agent": ANDROID.format(80), "locale": locale})
    page.goto("/login/")
    expect(page.get_by_role("alert")).to_contain_text(words)


def test_so_is_one_of_another_make_that_cannot_run_the_scripts(hall, browser):
    with browser.new_context(base_url=address_of(hall), **UPRIGHT) as context:
        lacking, choking = context.new_page(), context.new_page()
        lacking.add_init_script("delete Element.prototype.replaceChildren")
        choking.route(
            "**/page.js", lambda route: route.fulfill(body="#", content_type="text/javascript")
        )
        for page in (lacking, choking):
            page.goto("/login/")
            expect(page.locator(".old-browser")).to_be_in_viewport(ratio=1)


def test_with_scripts_off_a_page_that_needs_them_says_so(hall, new_page, guest):
    page = new_page(hall, UPRIGHT | {"java_script_enabled": False})
    log_in(page, guest, address_of(hall))
    for path in (
        "/tables/idle/",
        "/tables/cards/",
        "/tables/reels/",
        make_projector(hall, "Idle")[1],
    ):
        page.goto(path)
        notice = page.locator("noscript .notice")
        assert "needs JavaScript" in notice.inner_text()
        assert 0 <= notice.bounding_box()["y"] < 200, path


def test_the_projector_keeps_its_screen_awake_or_says_that_it_cannot(hall, new_page):
    path, notice = make_projector(hall, "Idle")[1], "cannot keep the screen awake"
    plain, secure = new_page(hall), new_page(hall)
    secure.add_init_script(COUNT_WAKE_LOCKS)  # a headless browser has no screen to keep
    for page, address in ((plain, address_of(hall)), (secure, f"http://localhost:{hall.port}")):
        page.goto(address + path)
    assert secure.evaluate("locks") == 1  # before any click
    for page in (plain, secure):
        page.locator(".projector").click()
    expect(plain.get_by_role("alert")).to_have_text(re.compile(notice))
    secure.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert secure.evaluate("locks") == 3
    expect(secure.get_by_text(notice)).to_have_count(0)
