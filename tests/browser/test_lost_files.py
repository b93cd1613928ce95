"""A page whose files the network dropped says so, and loads itself again if that loses nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.table_page import PHONE
from tests.support.server import wait_until

NOTICE = "Part of this page did not arrive."


@pytest.fixture
def guest(house, serials):
    guest = house.guest(f"Guest{next(serials['guest'])}", buys="100")
    guest.get("/cashier/")  # takes the receipt, which the next page would show
    return guest


def drop(page, pattern, times=None):
    page.route(pattern, lambda route: route.abort("internetdisconnected"), times=times)


def count_loads(page):
    loads = []
    page.on("load", lambda _: loads.append(page.url))
    return loads


def let_it_ask_again(page):
    """Its first request has been answered by the time that a later one is."""
    page.clock.run_for(5000)
    page.evaluate("fetch('/healthz').then((answer) => answer.text())")


@pytest.mark.parametrize(
    ("slug", "lost"),
    [("european", "**/outbox.js"), ("classic", "**/felt.css"), ("orchard", "**/pear.svg")],
)
def test_a_table_comes_back_by_itself(house, guest, page_of, slug, lost):
    page = page_of(house, guest, PHONE)
    drop(page, lost)
    drop(page, lambda url: url.endswith("lost-files.js") and bool(loads))  # the outage lasts
    loads = count_loads(page)
    page.goto(f"/tables/{slug}/")
    notice = page.get_by_role("alert").filter(has_text=NOTICE)
    expect(notice).to_be_in_viewport(ratio=1)
    covers_the_page = notice.bounding_box()["height"] >= PHONE["viewport"]["height"]
    assert covers_the_page == lost.endswith(".css")
    page.unroute_all()
    expect(page.get_by_text(NOTICE)).to_have_count(0)
    page.wait_for_selector(".table[data-phase=betting]")
    page.wait_for_function("() => history.state === null")
    assert len(loads) == 2


def test_a_file_that_never_comes_does_not_reload_the_page_for_ever(house, guest, page_of):
    page = page_of(house, guest, PHONE)
    drop(page, "**/outbox.js")
    loads = count_loads(page)
    page.clock.install()
    page.goto("/tables/european/")
    wait_until(lambda: page.wait_for_timeout(50) or len(loads) == 4)
    let_it_ask_again(page)
    assert page.evaluate("history.state") == {"reloads": 3}
    expect(page.get_by_text(NOTICE)).to_be_visible()


@pytest.mark.parametrize(
    ("path", "lost"), [("/register/", "**/page.js"), ("/admin/login/", "**/sending.css")]
)
def test_what_was_typed_is_not_thrown_away(house, new_page, path, lost):
    page = new_page(house, PHONE)
    drop(page, lost, times=1)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.goto(path)
    field = page.locator("form input[type=text]").first
    field.fill("Marta")
    let_it_ask_again(page)
    assert page.evaluate("history.state") is None
    expect(field).to_have_value("Marta")
    page.clock.resume()
    assert faults_on(page) == []
    page.get_by_role("button", name="Load it again").tap()
    expect(page.get_by_text(NOTICE)).to_have_count(0)


def test_nor_is_a_message_or_the_answer_to_a_form(house):
    guest, may_reload = house.guest("Reloader", buys="100"), "data-may-reload"
    assert may_reload not in guest.get("/cashier/").text  # has the receipt
    assert may_reload in guest.get("/cashier/").text
    assert may_reload not in house.visitor().post("/register/").text
