"""A form on a slow network: its button shows that it is on its way, and it is sent once."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import PHONE
from tests.support.people import registration
from tests.support.server import wait_until

# While a page is leaving, Playwright waits for the next, so the taps are made from within.
TAP_TWICE = """(button) => {
  const sent = [];
  addEventListener("submit", (event) => {
    sent.push(!event.defaultPrevented);
    event.preventDefault();
  });
  button.click();
  button.click();
  return sent;
}"""
COME_BACK = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"


@pytest.fixture
def page(house, page_of, serials):
    page = page_of(house, house.guest(f"Guest{next(serials['guest'])}"), PHONE)
    page.goto("/cashier/")
    return page


def test_a_second_tap_is_swallowed_until_the_answer_is_overdue(page):
    page.clock.install()
    buy = page.get_by_role("button", name="Buy chips")
    assert buy.evaluate(TAP_TWICE) == [True, False]
    expect(buy).to_have_attribute("aria-busy", "true")
    overdue = page.get_by_role("alert").filter(has_text="No answer yet. It is safe to try again")
    expect(overdue).to_have_count(0)
    place = buy.bounding_box()
    page.clock.fast_forward(10_000)
    expect(buy).not_to_have_attribute("aria-busy", "true")
    expect(overdue).to_be_in_viewport(ratio=1)
    assert buy.bounding_box() == place
    buy.evaluate(TAP_TWICE)
    expect(overdue).to_have_count(0)


def test_back_renews_a_forms_key_only_if_its_answer_came(page):
    buy, key = page.get_by_role("button", name="Buy chips"), page.locator("[data-buy] [name=key]")
    first = key.input_value()
    buy.evaluate(TAP_TWICE)
    page.evaluate(COME_BACK)
    expect(buy).not_to_have_attribute("aria-busy", "true")
    assert key.input_value() == first
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow'))")  # as the answer's page does
    page.evaluate(COME_BACK)
    assert key.input_value() != first


def test_a_registration_whose_answer_was_lost_is_sent_again_and_lets_the_guest_in(house, new_page):
    page, form = new_page(house, PHONE), registration("Twice")
    page.goto("/register/")
    for name in form.keys() - {"document_type"}:
        page.fill(f"[name={name}]", form[name])
    assert house.visitor().post("/register/", **form).status_code == 302
    page.locator("main form button.primary").tap()
    expect(page.locator("body")).to_have_attribute("data-presence", "inside")


def test_buying_at_a_table_is_done_once_and_says_what_was_bought(at_table):
    table, held = at_table(), []
    table.page.route("**/cashier/buy/", lambda route: held.append(route))
    table.page.get_by_role("button", name="Buy more chips").click()
    table.page.fill("#buy-amount", "50")
    buy = table.page.locator("dialog.buying [type=submit]")
    buy.dblclick()
    expect(buy).to_have_attribute("aria-busy", "true")
    wait_until(lambda: table.page.evaluate("true") and held)
    held.pop().continue_()
    expect(table.notice).to_have_text("You bought 49.00 in chips.")
    expect(table.chips).to_have_text("147.00")
    assert held == []


def test_back_after_a_lost_answer_says_what_was_done(page):
    cookies = page.context.cookies()
    page.fill("#buy-amount", "50")
    page.get_by_role("button", name="Buy chips").tap()
    expect(page.get_by_text("You bought 49.00 in chips.")).to_be_visible()
    page.context.clear_cookies(), page.context.add_cookies(cookies)  # as if nothing had come
    page.goto("/cashier/")
    expect(page.get_by_text("may not have reached you")).to_be_visible()
    expect(page.get_by_text("You bought 49.00 in chips.")).to_be_visible()
