"""From a ticket to a first bet, on the smallest phone."""

from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.fitting import UPRIGHT, out_of_sight, too_small
from tests.browser.table_page import TablePage
from tests.support.nights import behind

PLANNING = """
night = planned(name="The spring gala of the friends of the old harbour library", accent="#c2185b")
say(ticket_for(night).code)
"""


def test_a_ticket_waits_for_the_opening_and_leads_to_a_bet_in_three_taps(casino, new_page):
    (code,) = behind(casino.start(), PLANNING)
    page, told = new_page(casino, UPRIGHT), []
    page.on("request", lambda sent: told.append(f"{sent.headers} {sent.post_data}"))
    page.goto(f"/join/{code}/")
    expect(page.get_by_text("Not open yet")).to_be_visible()
    assert casino.run("night", "open", "spring").returncode == 0

    page.get_by_label("Nickname").fill("Marta")
    page.get_by_label("Date of birth").fill("1990-05-17")
    assert out_of_sight(page, "h1", ".field", ".admit") + too_small(page, "button", "a") == []
    assert faults_on(page) == []
    page.get_by_role("button", name="Go in").tap()
    page.locator('a.button[href="/tables/spring-roulette/"]').tap()
    table = TablePage(page, "spring-roulette")
    table.wait_for_the_cloth()
    table.bet("red")
    expect(table.chips).to_have_text("499.00")
    assert not [each for each in told if code in each]
