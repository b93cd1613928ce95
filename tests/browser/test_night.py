"""The projector, the poster and the host's word, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import SMALL_PHONE, address_of, log_in
from tests.support.hosting import host, make_projector, table_named
from tests.support.server import roulette

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
CARDS = {"slug": "cards", "name": "Cards", "game": "blackjack", "rules": "house"}


@pytest.fixture(scope="module")
def night(browser, new_casino):
    casino = new_casino()
    wheels = [roulette(slug, result_seconds=2) for slug in ("big", "late")]
    casino.import_floor(*wheels, roulette("small"), CARDS)
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture
def open_as(night, new_page):
    def open_page(visitor, path, device=PROJECTOR):
        page = log_in(new_page(night, device), visitor, address_of(night))
        page.goto(path)
        return page

    return open_page


def test_the_projector_shows_a_round_and_keeps_its_result_until_the_ball_rests(night, open_as):
    screen = open_as(night.visitor(), make_projector(night, "Big")[1])
    ana = night.guest("Ana", "100").at_table("big")
    ana.do("bet", bets=[{"spot": str(number), "stake": "1"} for number in range(37)])
    expect(screen.locator(".stack")).to_have_count(37)
    expect(screen.locator(".crowd li")).to_contain_text("Ana37.00")
    expect(screen.locator(".countdown")).to_have_text(re.compile(r"\d"))
    expect(screen.locator(".join p")).to_have_text(f"casino.test:{night.port}")

    ana.do("ready")
    given_away = screen.wait_for_function(
        """() => document.querySelector("[data-phase=revealing]")
            && [document.querySelectorAll(".numbers li, .leaders li, .lost").length]"""
    )
    assert given_away.json_value() == [0]
    expect(screen.locator(".numbers li")).to_have_text([ana.next("settled")["pocket"]])
    expect(screen.locator(".leaders li")).to_have_text(["1Ana−1.00"])


def test_the_projector_follows_its_table_its_link_and_their_end(night, open_as):
    number, path = make_projector(night, "Small")
    screen = open_as(night.visitor(), path)
    expect(screen.locator(".wheel-pocket")).to_have_count(37)
    night.import_floor(roulette("small", rules="american"))
    expect(screen.locator(".wheel-pocket")).to_have_count(38)
    night.staff().post("/admin/games/table/do/close/", ids=table_named(night, "Small"), why="Late")
    expect(screen.locator("[data-headline]")).to_have_text("Table closed")
    host(night, "projector/turn", ids=number, table=table_named(night, "Cards"))
    expect(screen.locator(".circle.free")).to_have_count(7)

    bea = night.guest("Bea", "100").at_table("cards")
    bea.do("bet", stake="5"), bea.do("ready")
    expect(screen.locator(".place playing-card")).to_have_count(2)
    assert screen.get_by_role("button").count() == 0
    while (seen := bea.sync()).get("turn"):
        bea.ask("act", turn=seen["turn"]["turn"], action="stand")
    host(night, "projector/revoke", ids=number)
    expect(screen.get_by_text("This projector link is not in use")).to_be_visible()


def test_an_announcement_covers_no_control_and_can_be_put_away(night, open_as):
    phone = open_as(night.guest("Cai", "100"), "/tables/big/", SMALL_PHONE)
    words = "<i>Supper</i> is served in the garden at eleven, and the raffle follows"
    host(night, "night/announce", words=words)
    expect(phone.locator(".announcement span")).to_have_text(words)
    phone.evaluate("scrollTo(0, 200)")
    phone.wait_for_function(
        """() => document.querySelector(".masthead").getBoundingClientRect().top
            >= Math.floor(document.querySelector(".bulletin").getBoundingClientRect().bottom)"""
    )
    phone.get_by_role("button", name="Put this announcement away").tap()
    phone.goto("/cashier/")
    expect(phone.locator(".announcement")).to_be_hidden()
    host(night, "night/announce", words="Cake")
    expect(phone.get_by_text("Cake")).to_be_visible()
    host(night, "night/take_down")
    expect(phone.locator(".announcement")).to_be_hidden()


@pytest.mark.parametrize(("paper", "language"), [("A4", "en-GB"), ("Letter", "es")])
def test_the_poster_prints_on_one_page(night, open_as, paper, language):
    page = open_as(night.staff(), "/poster/", {"locale": language})
    expect(page.locator(".code svg")).to_be_visible()
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1


def test_last_orders_end_in_final_standings_that_outlast_a_restart(night, open_as):
    dan = night.guest("Dan", "100")
    screen = open_as(night.visitor(), make_projector(night, "Late")[1])
    phone, table = open_as(dan, "/", SMALL_PHONE), dan.at_table("late")  # with nobody to wait for
    table.do("bet", spot="red", stake="5")
    host(night, "night/announce", words="Thank you")
    host(night, "night/last_orders")
    for page in (screen, phone):
        expect(page.locator(".last-orders")).to_be_visible()
    table.do("ready")
    for page in (screen, phone):
        expect(page.get_by_role("heading", name="Final standings")).to_be_visible()
        expect(page.locator(".leaders")).to_contain_text("Dan")

    phone.close()
    night.stop()
    expect(screen.locator(".projector")).to_have_attribute("data-phase", "offline")
    night.start()
    expect(screen.locator(".projector")).to_have_attribute("data-phase", "closed")
    assert "Thank you" in dan.get("/").text
    host(night, "night/reopen_casino")
    expect(screen.get_by_text("Place your bets")).to_be_visible()
