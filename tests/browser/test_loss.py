"""A page that is open when the database is lost says so by itself."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.table_page import PHONE, address_of, log_in
from tests.support.server import wait_until


@pytest.mark.own_database
def test_an_open_page_turns_into_the_advice(casino, browser):
    visitors = {"/admin/": casino.start().staff(), "/tables/wheel/": casino.guest("Ana", buys="5")}
    # Not `page_of`, to which the status 503 would be an error.
    pages = [browser.new_page(base_url=address_of(casino), **PHONE) for _ in visitors]
    for page, (path, visitor) in zip(pages, visitors.items(), strict=True):
        page.clock.install()
        log_in(page, visitor, address_of(casino)).goto(path)
    expect(pages[-1].locator("[data-phase=betting]")).to_be_attached()

    (casino.folder / "data" / "casino.sqlite3").unlink()

    wait_until(lambda: "has been rescued" in casino.output)
    for page in pages:
        page.clock.fast_forward(4000)
        expect(page.get_by_text("casino.sqlite3 has been removed")).to_be_visible()
        expect(page.locator("code")).to_contain_text("-rescued.zip --replace")
        assert faults_on(page) == []
        page.close()
