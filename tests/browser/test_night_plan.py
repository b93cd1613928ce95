"""A host plans a night on the smallest phone, and prints for it."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.fitting import UPRIGHT
from tests.support.server import wait_until

NAMES = ["W" * 200, "محمد بن عبد الله الهاشمي", *["Núria Exemple"] * 7]
SPILLING = """() => [...document.querySelectorAll("[data-fit]")]
  .filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight)
  .map((box) => box.textContent)"""


def pages_on_paper(page):
    pdfs = (page.pdf(format=paper) for paper in ("A4", "Letter"))
    return [len(re.findall(rb"/Type /Page\b", pdf)) for pdf in pdfs]


def test_planning_and_printing(house, page_of):
    page = page_of(house, house.staff(), UPRIGHT)
    page.goto("/admin/nights/night/add/")
    page.get_by_label("Name", exact=True).first.fill("Paper " + "W" * 74)
    page.get_by_label("At a set time").last.fill("2031-07-06T01:00")
    expect(page.get_by_role("radio", name="At a set time")).to_be_checked()
    page.get_by_role("button", name="Add a table").click()
    page.get_by_label("New table: Game").select_option("Slot machine")
    expect(page.get_by_label("New table: Smallest stake")).to_be_hidden()
    page.get_by_role("button", name="Add a top-up").click()
    page.keyboard.type("Small")
    page.get_by_role("button", name="Sapphire").click()
    page.get_by_label("Wi-Fi name").fill("W" * 32)
    page.get_by_label("Wi-Fi password").fill("W" * 64)
    page.get_by_role("button", name="Plan the night").click()
    expect(page.get_by_text("Top-up 1, “Chips”")).to_be_in_viewport()
    assert faults_on(page) == []

    page.get_by_label("Chips", exact=True).fill("250")
    page.get_by_role("button", name="Plan the night").click()
    page.wait_for_url("**/host/")
    slug = page.url.split("/")[-3]

    def stored(column):
        return house.sql(f"SELECT {column} FROM nights_night WHERE slug = '{slug}'")[0][0]

    assert stored("accent") == "#2a6cc9"
    assert house.sql(f"SELECT game FROM games_table WHERE slug = '{slug}-slots'") == [("slots",)]

    guests = "\n".join(["name", *NAMES])
    assert house.run("import", "guests", "-", "--night", slug, stdin=guests).returncode == 0
    for paper, sheets in [("tickets", 2), ("poster", 1)]:
        page.goto(f"/nights/{slug}/{paper}/")
        assert page.evaluate(SPILLING) == []
        assert faults_on(page) == []
        assert pages_on_paper(page) == [sheets, sheets]
    wait_until(lambda: f"http://casino.test:{house.port}" in str(stored("printed_for")))
