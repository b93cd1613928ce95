import re

from playwright.sync_api import expect

from tests.browser.table_page import PHONE, address_of, log_in
from tests.support.server import roulette

TABLES = 9  # as in a new casino's lobby


def test_a_manager_reads_prints_and_closes_the_day(casino, new_page):
    casino.import_floor(*(roulette(f"table-{number}") for number in range(TABLES)))
    ana = casino.start().guest("Ana", buys="100")
    for number in range(TABLES):
        table = ana.at_table(f"table-{number}")
        table.do("bet", spot="red", stake="1")
        table.do("ready")
        table.next("settled")
        table.connection.close()  # a player may have only so many sockets
    page = log_in(new_page(casino, PHONE), casino.staff(), address_of(casino))

    page.goto("/reports/earnings/")
    expect(page.get_by_role("button", name="Print")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1

    page.get_by_text("Close the day now").click()
    page.get_by_label("Reason").fill("Everyone has gone home")
    page.get_by_role("button", name="Yes, close this day").click()
    expect(page.locator("[data-status]")).to_have_text("closed")
    assert ",2.00," in (casino.folder / "data" / "earnings.csv").read_text()
