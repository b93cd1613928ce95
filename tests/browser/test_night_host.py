"""The host's page on a phone, while another host works from a laptop."""

import re

from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.fitting import UPRIGHT, too_small
from tests.support.nights import behind

HUB = "/nights/spring/host/"
AN_HOUR_FAST = "{ const now = Date.now; Date.now = () => now() + 3_600_000; }"


def test_it_keeps_current_without_disturbing_its_host(new_casino, page_of):
    casino = new_casino().start()
    behind(casino, 'arrived(opened(minutes=30, raffle_prizes=["A ham"]), "Ana")')
    phone, laptop = page_of(casino, casino.staff(), UPRIGHT), page_of(casino, casino.staff())
    phone.add_init_script(AN_HOUR_FAST)
    phone.goto(HUB), laptop.goto(HUB)
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"^2\d:\d\d$"))
    assert faults_on(phone) + too_small(phone, "main .button, main .onward, main summary") == []

    words = phone.get_by_label("Tell everyone")
    words.fill("Cake at t")
    laptop.get_by_role("button", name="+15 min").click()
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"^4\d:\d\d$"))

    phone.context.set_offline(True)
    expect(phone.locator(".out-of-touch")).to_contain_text("Out of touch")
    laptop.get_by_role("link", name="Call last orders").click()
    laptop.get_by_role("button", name="Call last orders").click()
    phone.context.set_offline(False)
    expect(phone.get_by_role("button", name="Draw the raffle")).to_be_visible()
    expect(phone.locator(".out-of-touch")).to_be_empty()
    expect(words).to_have_value("Cake at t")
    expect(words).to_be_focused()

    phone.get_by_role("button", name="Draw the raffle").tap()
    phone.get_by_role("button", name="Reveal who wins: A ham").tap()
    expect(phone.locator(".winning-ticket")).to_contain_text("Ana Exemple")
    assert faults_on(phone) == []
    phone.close(), laptop.close()
    casino.close_in_good_order()
