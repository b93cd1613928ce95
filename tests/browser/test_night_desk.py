"""The desk on a volunteer's phone, from the host's QR code to an undone top-up."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.fitting import UPRIGHT, cut_short, middle_of, tap_blindly, too_small
from tests.support.nights import behind, logged_in

A_NIGHT = """
from tests.support.volunteers import *
night = opened(offers=[SMALL, LARGE])
say(session_of(arrived(night, "Marta", name="Marta Muñoz")))
ticket_for(night, "W" * 200)
"""
AS_JUST_DRAWN = """() => {
  const page = document.querySelector(".desk-page");
  page.replaceWith(page.cloneNode(true));
  for (const each of document.getAnimations()) each.pause();
}"""


def test_a_volunteer_joins_finds_a_guest_and_tops_her_up(casino, new_page, page_of):
    (martas,) = behind(casino, A_NIGHT)
    host = page_of(casino, casino.start().staff(), UPRIGHT)
    host.goto("/nights/spring/volunteers/")
    host.get_by_label("The volunteer's name").fill("Pau")
    host.get_by_role("button", name="Show their code").tap()
    phone = new_page(casino, UPRIGHT)
    phone.goto(urlsplit(host.inner_text("main code")).path)
    phone.get_by_role("button", name="Join the desk").tap()

    phone.get_by_label("Find a guest").fill("www")
    expect(phone.locator(".rows li")).to_have_count(1)
    assert faults_on(phone) + cut_short(phone, ".rows a") == []
    phone.get_by_label("Find a guest").fill("MUNO")
    phone.get_by_role("link", name="Marta Muñoz").tap()
    expect(host.locator("#standing")).to_have_text("Has joined the desk")
    phone.wait_for_url("**/desk/guests/*/")
    host.goto(phone.url)
    marta = page_of(casino, logged_in(casino, martas), UPRIGHT)
    marta.goto("/")

    phone.get_by_role("button", name="Small").tap()
    expect(phone.locator(".receipt")).to_contain_text("Take 5.00 €")
    # The second half of a double tap, on the page that the first has brought.
    phone.evaluate(AS_JUST_DRAWN)
    tap_blindly(phone, middle_of(phone.locator(".offer").last))
    phone.evaluate("document.getAnimations().forEach((each) => each.finish())")
    expect(marta.locator("[data-chips]").first).to_have_text("700.00")
    expect(host.locator("#last")).to_contain_text("Pau gave “Small”")
    assert casino.sql("SELECT label FROM nights_topup") == [("Small",)]
    assert faults_on(phone) + too_small(phone, ".offer", "main .button") == []

    host.get_by_role("button", name="Undo").tap()
    expect(phone.locator("#held")).to_contain_text("500.00")
    expect(phone.locator("#given")).to_contain_text("Undone")
