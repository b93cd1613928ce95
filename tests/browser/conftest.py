import itertools
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.navigation import insisting
from tests.browser.table_page import DESKTOP, HOST, TablePage, address_of, log_in
from tests.support.server import roulette

# The shell comes first: full Chromium builds a whole browser window for every test, even unseen.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM_ARGUMENTS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",  # without a real one, Chromium would emulate it, slowly
]
LOST_CONNECTION = ("WebSocket connection to", "Failed to load resource: net::ERR_INTERNET_DISC")
# By Playwright's own script, for a message that was inside a `Wire` when its socket closed.
SENT_AFTER_A_CUT = "WebSocket is already in CLOSING or CLOSED state"

# Each test gets a table to itself, as seats and bets outlast their page.
TABLE_KINDS = {
    "european": (40, {}),
    "french": (4, {"rules": "french"}),
    "american": (4, {"rules": "american"}),
    "house": (2, {"rules": "house"}),
    "house-00": (2, {"rules": "house-00"}),
    "leisurely": (4, {"result_seconds": 5}),
    "checked": (3, {}),
    "instant": (1, {"result_seconds": 0}),
}

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session: Playwright's event loop would upset the ORM in other tests."""
    chromium = os.environ.get("CASINO_CHROMIUM") or next(
        filter(None, map(shutil.which, CHROMIUM_NAMES)), None
    )
    if not chromium:
        pytest.skip("Chromium is not on PATH, and CASINO_CHROMIUM is not set")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_ARGUMENTS)


@pytest.fixture
def new_page(browser):
    """Opens pages, each in a browser of its own. None of them may log an error."""
    contexts, errors = [], []

    def note(message):
        # Chromium itself logs each refused connection, which some tests bring about.
        is_asking = message.location["url"].endswith("/healthz")  # see `loss.js`
        is_wire = not message.location["url"] and message.text.startswith(SENT_AFTER_A_CUT)
        is_expected = is_asking or is_wire or message.text.startswith(LOST_CONNECTION)
        if message.type == "error" and not is_expected:
            errors.append(f"{message.text} ({message.location['url']})")

    def open_page(casino, device=DESKTOP):
        context = browser.new_context(base_url=address_of(casino), **device)
        context.on("console", note)
        context.on("weberror", lambda error: errors.append(error.error.stack))
        contexts.append(context)
        return insisting(context.new_page())

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(scope="package")
def house(browser, new_casino):
    """One running casino for all the tests that need only a table."""
    casino = new_casino()
    casino.import_floor(
        *(
            roulette(f"{kind}-t{number}", **settings)
            for kind, (count, settings) in TABLE_KINDS.items()
            for number in range(count)
        )
    )
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture(scope="package")
def serials():
    return {name: itertools.count() for name in [*TABLE_KINDS, "guest"]}


@pytest.fixture
def at_table(house, new_page, serials):
    """Brings a new guest, with 98.00 in chips, to the page of an unused table."""

    def arrive(kind="european", device=DESKTOP, tapped=False):
        guest = house.guest(f"Guest{next(serials['guest'])}", buys="100")
        guest.get("/cashier/")  # takes the receipt, which the next page would show
        page = log_in(new_page(house, device), guest, address_of(house))
        return TablePage(page, f"{kind}-t{next(serials[kind])}", guest, tapped).open()

    return arrive


@pytest.fixture
def page_of(new_page):
    """A page in which someone who came over HTTP is logged in."""

    def open_page(casino, visitor, device=DESKTOP):
        return log_in(new_page(casino, device), visitor, address_of(casino))

    return open_page
