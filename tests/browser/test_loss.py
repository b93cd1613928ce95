"""A page that is open when the database is lost says so by itself, and comes back by itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.table_page import PHONE, address_of, log_in
from tests.support.loss import follow
from tests.support.server import wait_until

LEDGER = "SELECT * FROM cashier_transfer ORDER BY 1"


@pytest.mark.own_database
def test_an_open_page_turns_into_the_advice_and_back(casino, browser):
    staff, ana = casino.start().staff(), casino.guest("Ana", buys="5")
    visitors = {"/admin/": staff, "/tables/wheel/": ana, "/cashier/": ana}
    # Not `page_of`, to which the status 503 would be an error.
    pages = [browser.new_page(base_url=address_of(casino), **PHONE) for _ in visitors]
    for page, (path, visitor) in zip(pages, visitors.items(), strict=True):
        page.clock.install()
        log_in(page, visitor, address_of(casino)).goto(path)
    office, table, cashier = pages
    expect(table.locator("[data-phase=betting]")).to_be_attached()
    ledger = casino.sql(LEDGER)

    (casino.folder / "data" / "casino.sqlite3").unlink()

    wait_until(lambda: "has been rescued" in casino.output)
    for page in (office, table):
        page.clock.fast_forward(4000)
        expect(page.get_by_text("casino.sqlite3 has been removed")).to_be_visible()
        expect(page.locator("code")).to_contain_text("-rescued.zip --replace")
        assert faults_on(page) == []
    amount = cashier.locator("form [name=amount]").first
    amount.fill("10")
    amount.press("Enter")
    expect(cashier.get_by_text("has not been confirmed")).to_be_visible()
    wall = ana.get("/projector/any-token/").text
    assert ("Please tell the host" in wall, str(casino.folder) in wall) == (True, False)

    casino.stop()
    said = follow(casino, casino.output, "restore")
    assert ("Open rounds that will go on" in said, "secrets" in said) == (True, False)
    casino.start()

    for page, path in zip(pages, visitors, strict=True):
        page.clock.fast_forward(4000)
        expect(page).not_to_have_title("Play has stopped · Casino")
        expect(page).to_have_url(path)
        page.close()
    assert casino.sql(LEDGER) == ledger
    erasing = staff.get("/admin/accounts/player/do/erase_player/?ids=1").text
    assert ("never deletes backups" in erasing, "-rescued.zip" in erasing) == (True, True)
