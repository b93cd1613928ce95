"""A page holds one socket, and does without it when the casino has no room."""

import pytest
from playwright.sync_api import expect

from tests.browser.fitting import UPRIGHT, cut_short, out_of_sight
from tests.support.cramped import FEW_FILES, Crowd, under
from tests.support.hosting import host, make_projector

NO_ROOM = "Casino full. Waiting for room…"


@pytest.fixture(scope="module")
def cramped(browser, new_casino):
    casino = new_casino()
    casino.command = under(FEW_FILES)
    casino.start()
    casino.projector = make_projector(casino, "[^<]+")[1]
    yield casino
    casino.close_in_good_order()


def test_every_page_hears_the_host_on_its_one_socket(cramped, page_of):
    context, opened = page_of(cramped, cramped.guest("Ana", "100")).context, {}
    sockets = {
        "/": "/ws/lobby/",
        "/tables/european/": "/ws/tables/european/",
        "/tables/classic/": "/ws/tables/classic/",
        "/tables/orchard/": "/ws/tables/orchard/",
        "/standings/": "/ws/standings/",
        "/cashier/": "/ws/bulletin/",
        cramped.projector: f"/ws{cramped.projector}",
    }
    for path in sockets:
        page, urls = context.new_page(), opened.setdefault(path, set())
        page.on("websocket", lambda socket, urls=urls: urls.add(socket.url))
        page.goto(path)
    host(cramped, "night/announce", words="Cake")
    for page in context.pages[1:]:
        expect(page.locator(".announcement")).to_contain_text("Cake")
    origin = f"ws://casino.test:{cramped.port}"
    assert opened == {path: {f"{origin}{socket}?page"} for path, socket in sockets.items()}


def test_a_page_without_room_says_so_hears_the_host_and_joins_later(cramped, page_of):
    table = page_of(cramped, cramped.guest("Bea"), UPRIGHT)
    lobby = table.context.new_page()
    with Crowd(cramped) as crowd:
        crowd.take_sockets(f"/ws{cramped.projector}", 102)
        table.goto("/tables/european/"), lobby.goto("/")
        expect(table.locator("[data-detail]")).to_have_text(NO_ROOM)
        assert out_of_sight(table, "[data-detail]") + cut_short(table, "[data-detail]") == []
        expect(lobby.locator(".offline-banner")).to_have_text(NO_ROOM)
        host(cramped, "night/announce", words="Supper")
        for page in (table, lobby):
            expect(page.locator(".announcement")).to_contain_text("Supper")
    expect(table.locator(".table")).to_have_attribute("data-phase", "betting")
    expect(lobby.locator(".offline-banner")).to_be_empty()
