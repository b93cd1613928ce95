"""Bringing in a night and its guests on the smallest phone."""

from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.test_back_office import SMALLEST, STICKING_OUT
from tests.support.files import SAMPLES, sample


def test_a_host_imports_a_night_and_its_guests_and_downloads_the_tickets(house, page_of):
    page = page_of(house, house.staff(), SMALLEST)

    def check_the_page():
        page.wait_for_load_state()
        assert (page.evaluate(STICKING_OUT), faults_on(page)) == ([], [])

    def bring(kind, file, shown):
        page.get_by_label(f"File to import: {kind}").set_input_files(file)
        page.locator(".file-card", has_text=kind).get_by_role("button", name="Preview").click()
        expect(page.locator(".sample")).to_contain_text(shown)
        check_the_page()
        page.get_by_label("Reason").fill("For the spring")
        page.get_by_role("button", name="Import").click()
        page.wait_for_url("**/nights/spring/host/")

    page.goto("/admin/files/")
    bring("Night file", SAMPLES / "night.toml", "Spring Casino Night")
    page.goto("/admin/files/")
    check_the_page()
    longest = sample("guests/spanish-spreadsheet.csv") + (b"W" * 200 + b"\r\n") * 2
    bring("Guest list", {"name": "list", "mimeType": "text/csv", "buffer": longest}, "1,000.00")
    page.goto("/admin/files/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Tickets Holds names").click()
    assert download.value.path().read_text("utf-8").count("José Ejemplo") == 2
