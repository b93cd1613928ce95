"""Open pages follow their player's chips, the door and the standings, and hold any name or sum."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.slots_page import machine
from tests.browser.table_page import PHONE
from tests.support.hosting import host
from tests.support.server import roulette

UPRIGHT, SIDEWAYS = {"width": 360, "height": 560}, {"width": 560, "height": 360}
SMALLEST = PHONE | {"viewport": UPRIGHT}
LONGEST_NICKNAME, LARGEST = "W" * 30, "1000000000.00"

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"

# As a thumb would that was already on its way down. A key's click has no `detail`.
TAP_WHAT_APPEARS = """() => new MutationObserver((_changes, observer) => {
  const button = document.querySelector("[data-own=credit] button");
  if (!button) return;
  observer.disconnect();
  const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1 });
  window.tookTheTap = button.dispatchEvent(tap);
}).observe(document.body, { childList: true, subtree: true })"""

# Text or a control that leaves the screen or its panel, or is cut off. Only a name may be cut.
MISFITS = """(part) => [...part.querySelectorAll("*")].flatMap((element) => {
  const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  if (!(hasText || element.matches("input, select")) || !element.checkVisibility()) return [];
  if (element.closest(".visually-hidden, option")) return [];
  const box = element.getBoundingClientRect();
  const frame = (element.parentElement.closest(".panel, .notice") ?? document.body)
    .getBoundingClientRect();
  const sticksOut = box.left < frame.left - 1 || box.right > frame.right + 1;
  const mayBeCut = element.matches("summary span, .nickname, .credit-line, input, svg *");
  const shown = element.clientWidth; // one pixel if it is only for screen readers
  const isCut = !mayBeCut && shown > 1 && element.scrollWidth > shown + 1;
  return sticksOut || isCut ? [element.outerHTML.slice(0, 120)] : [];
})"""


@pytest.fixture(scope="module")
def night(browser, new_casino):
    casino = new_casino()
    casino.import_floor(
        roulette("high", max_stake=LARGEST),
        machine("plum", name="The Plum Tree of the Far Terrace"),
        starting_purse=LARGEST,
        bank_capital=LARGEST,
    )
    yield casino.start()
    casino.close_in_good_order()


def play(guest, spot, stake):
    """Give the net result, once it has been shown."""
    table = guest.at_table("high")
    table.do("bet", spot=spot, stake=stake), table.do("ready")
    net = table.next("you", lambda you: "net" in you)["net"]
    table.next("opened")
    table.do("leave")
    return net


def test_the_header_follows_chips_that_move_elsewhere(night, page_of):
    ana = night.guest("Ana", "100")
    page = page_of(night, ana, SMALLEST)
    page.goto("/cashier/")
    page.evaluate(TAP_WHAT_APPEARS)
    ana.at_table("plum").do("insert", amount="30")
    page.evaluate(WAKE)
    expect(page.locator(".balance")).to_contain_text(re.compile(r"68.00\s*\+30.00 in The Plum"))
    expect(page.get_by_label("Chips to cash out")).to_have_value("68.00")
    assert page.evaluate("window.tookTheTap") is False
    assert faults_on(page) == []
    page.get_by_role("button", name="Collect it").tap()
    expect(page.locator(".notices")).to_contain_text("30.00 of credit has gone")
    page.get_by_label("Chips to cash out").fill("7")
    page.get_by_label("Euros to change").focus()
    ana.buy("100")
    page.evaluate(WAKE)
    expect(page.locator("[data-chips]")).to_have_text("196.00")
    expect(page.get_by_label("Chips to cash out")).to_have_value("7")


def test_a_break_taken_on_another_phone_is_explained_at_the_table(night, page_of):
    bea = night.guest("Bea", "100")
    page = page_of(night, bea, SMALLEST)
    page.goto("/tables/high/")
    expect(page.locator(".table")).to_have_attribute("data-phase", "betting")
    bea.post("/limits/", form="break", minutes=15)
    expect(page.get_by_role("heading", level=1)).to_have_text("Your break has begun")
    expect(page.get_by_text("You are on a break until")).to_be_in_viewport()
    expect(page.get_by_role("link", name="Cash out")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Play")).to_have_count(0)
    assert faults_on(page) == []


@pytest.mark.parametrize(
    ("path", "button"),
    [("/cashier/", "Buy chips"), ("/cashier/", "Cash out"), ("/limits/", "Start my break")],
)
def test_a_button_shows_that_its_tap_is_on_its_way(night, page_of, path, button):
    page, sent = page_of(night, night.guest(button, "100"), SMALLEST), []
    page.goto(path)
    # No content leaves the page as it is, like an answer that has yet to come.
    page.route("**/*", lambda route: answer_nothing(route, sent))
    control = page.get_by_role("button", name=button)
    control.tap(), control.tap()
    expect(control).to_have_attribute("aria-busy", "true")
    assert len(sent) == 1


def answer_nothing(route, sent):
    if route.request.method == "POST":
        sent.append(route.request.url)
        route.fulfill(status=204)
    else:
        route.fallback()


def test_the_standings_follow_play_for_a_player_and_a_passer_by(night, page_of, new_page):
    host(night, "night/clear_standings")
    cai = night.guest("Cai", "100")
    own, passer_by = page_of(night, cai, SMALLEST), new_page(night)
    for page in (own, passer_by):
        page.goto("/standings/")
        expect(page.get_by_text("Nobody has played a round yet")).to_be_visible()
    net = play(cai, "red", "5").replace("-", "−")
    for page in (own, passer_by):
        expect(page.locator(".leaders li")).to_have_text([re.compile(rf"Cai \+?{net}")])
    expect(own.locator("[data-own-place]")).to_contain_text("Your place is 1 of 1")
    expect(own.locator(".leaders li")).to_have_attribute("aria-current", "true")
    expect(passer_by.locator("[data-own-place]")).to_be_empty()


def misfits_on(page, paths, part="body"):
    found = []
    for language in ("en", "es", "ca"):
        page.set_extra_http_headers({"Accept-Language": language})
        for path in paths:
            page.goto(path)
            assert page.locator("html").get_attribute("lang").startswith(language)
            expect(page.locator("[data-chips]")).to_contain_text("00")
            page.locator(".menu").evaluate("(menu) => (menu.open = true)")
            for size in (UPRIGHT, SIDEWAYS):
                page.set_viewport_size(size)
                where = f"{path} {language} {size['width']}"
                found += [f"{where}: {each}" for each in page.locator(part).evaluate(MISFITS)]
                if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
                    found.append(f"{where} scrolls sideways")
    return found


def test_the_longest_nickname_and_the_largest_amounts_fit(night, page_of):
    rich = night.guest(LONGEST_NICKNAME, "999000000")
    play(rich, "red", "100000000")
    rich.at_table("plum").do("insert", amount="300000000")
    rich.post("/limits/", form="limits", purchases="999000000", losses=LARGEST)
    page = page_of(night, rich, SMALLEST)
    page.goto("/history/")
    played = page.locator(".played a").get_attribute("href").partition("#")[0]
    paths = [
        "/",
        "/cashier/",
        "/cashier/statement/",
        "/history/",
        "/limits/",
        "/standings/",
        played,
    ]
    found = misfits_on(page, paths) + misfits_on(page, ["/tables/high/"], ".masthead")
    rich.post("/limits/", form="exclusion", days=1826, understood="on")
    expect(page).to_have_url("/")  # the table's page leaves by itself
    host(night, "night/last_orders")  # which brings the standings into the lobby
    found += misfits_on(page, ["/cashier/", "/"])
    expect(page.locator(".final-standings")).to_be_visible()
    host(night, "night/reopen_casino")
    assert not found, "\n".join(found)
