"""Finding one's way about a lobby of many rooms."""

from playwright.sync_api import expect

from tests.browser.table_page import PHONE


def test_any_room_is_two_taps_away_and_a_table_leads_back_to_its_own(house, page_of):
    page = page_of(house, house.guest("Wanderer"), PHONE)
    page.goto("/")
    rooms = page.get_by_role("navigation", name="More rooms")
    rooms.locator("summary").press("Enter")
    inside = page.locator(".floor-heading p")
    before = inside.inner_text()

    house.guest("Latecomer")

    expect(inside).not_to_have_text(before)
    expect(rooms.locator("summary")).to_be_focused()
    rooms.get_by_role("link", name="Room 2", exact=True).click()
    expect(page).to_have_url("/?room=2#tables")
    page.locator(".table-card .button").first.click()
    page.locator(".at-table .brand").click()
    expect(page).to_have_url("/?room=2#tables")
    expect(rooms.get_by_text("Next room")).to_have_attribute("href", "?room=3#tables")
