"""The longest names and the largest amounts, at roulette, at a machine and on the projector."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.fitting import (
    LANGUAGES,
    SIDEWAYS,
    UPRIGHT,
    cut_short,
    longest_name,
    out_of_sight,
    overlapping,
    turn,
)
from tests.browser.slots_page import SlotsPage, machine
from tests.browser.table_page import TablePage
from tests.support.hosting import host, make_projector
from tests.support.server import roulette

LARGEST = "1000000000.00"
LONGEST_TITLE = "W" * 60
WALLS = [
    {"viewport": {"width": width, "height": height}}
    for width, height in [(1920, 1080), (1280, 720), (1024, 768)]
]
FRAME = ("[data-chips]", ".masthead summary", ".countdown", ".rail button")
FIGURES = ("[data-chips]", ".visit", ".call p", ".rail button")


@pytest.fixture(scope="module")
def palace(browser, new_casino):
    casino = new_casino()
    wheel = {"name": LONGEST_TITLE, "max_stake": LARGEST, "result_seconds": 0}
    slots = {"name": LONGEST_TITLE, "price": "100000000.00", "takings": LARGEST}
    casino.import_floor(
        *(roulette(f"wheel-{language}", **wheel) for language in LANGUAGES),
        *(machine(f"slots-{language}", LARGEST, **slots) for language in LANGUAGES),
        roulette("wall", **wheel | {"name": "M" * 60}),
        starting_purse=LARGEST,
        bank_capital=LARGEST,
    )
    casino.serials = itertools.count()
    yield casino.start()
    casino.close_in_good_order()


def magnate(casino):
    guest = casino.guest(longest_name(next(casino.serials)), buys=LARGEST)
    guest.get("/cashier/")  # takes the receipt, which the next page would show
    return guest


def faults_on_a_phone(page, needed, whole):
    faults = []
    for device in (SIDEWAYS, UPRIGHT):
        turn(page, device)
        faults += out_of_sight(page, *FRAME, *needed) + cut_short(page, *FIGURES, *whole)
    return faults


@pytest.mark.parametrize("language", LANGUAGES)
def test_roulette_on_a_phone(palace, page_of, language):
    guest, slug = magnate(palace), f"wheel-{language}"
    page = page_of(palace, guest, UPRIGHT | {"locale": language})
    table = TablePage(page, slug, guest, tapped=True).open()
    player = guest.at_table(slug)
    # As much as the bank allows. One of them wins, and the bank still never gets poorer.
    stakes = {"red": "99999999.90", "black": "99999999.90", "0": "2777777.70"}
    player.do("bet", bets=[{"spot": spot, "stake": stake} for spot, stake in stakes.items()])
    expect(page.locator(".stack .yours")).to_have_count(3)
    assert faults_on_a_phone(page, [".layout", ".tray input"], [".layout .cell"]) == []

    table.wire.loses_heard = lambda message: message["type"] == "opened"  # the result stays up
    player.do("ready")
    expect(table.slip.locator("li.paid")).to_have_count(1)
    table.expect_phase("settled")
    assert faults_on_a_phone(page, [".wheel", ".slip"], [".slip header"]) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_machine_on_a_phone(palace, new_page, language):
    page = new_page(palace, UPRIGHT | {"locale": language})
    slots = SlotsPage(page, palace, magnate(palace), f"slots-{language}")
    page.locator(".slot button").first.tap()
    texts = [".meters div", ".crown", ".top-prizes > :first-child", ".explanation"]
    for shown in (slots.celebration, slots.explanation):  # the second prize is withheld
        slots.play()
        expect(shown).to_be_visible()
        assert faults_on_a_phone(page, [".reels", ".meters"], texts) == []
    assert page.locator(".play-area").evaluate("(area) => area.scrollWidth <= area.clientWidth")


def faults_on_the_wall(screens, needed, whole):
    faults = []
    for screen, wall in itertools.product(screens, WALLS):
        turn(screen, wall)
        faults += out_of_sight(screen, *needed) + overlapping(screen, *needed)
        faults += cut_short(screen, *whole)
    return faults


def test_the_projector(palace, page_of):
    """Last, because it ends the night."""
    path = make_projector(palace, "M" * 60)[1]
    screens = [page_of(palace, palace.visitor(), WALLS[1] | {"locale": each}) for each in LANGUAGES]
    host(palace, "night/announce", words=" ".join(["Supper is served."] * 8)[:140])
    players = [magnate(palace).at_table("wall") for _ in range(4)]
    for player, spot in zip(players, ["red", "black", "even", "odd"], strict=True):
        player.do("bet", spot=spot, stake="90000000.10")
    for screen in screens:
        screen.goto(path)
        expect(screen.locator(".crowd li")).to_have_count(4)
    needed = [".wheel", ".layout", ".calling", ".crowd li", ".board", ".join", ".announcement"]
    first = ".leaders li:nth-child(-n + 4) b"  # rows that do not fit wrap wholly out of sight
    whole = [".crowd b", first, "[data-headline]", "[data-detail]", ".join", ".tidings p"]
    assert faults_on_the_wall(screens, needed, whole) == []

    host(palace, "night/last_orders")
    for player in players:
        player.ask("ready")  # the wheel does not wait for those who have gone quiet
    for screen in screens:
        expect(screen.locator(".is-over .leaders li").nth(3)).to_be_visible()
    needed = [".final", ".leaders li", ".announcement"]
    podium = ".leaders li:nth-child(-n + 3)"
    assert faults_on_the_wall(screens, needed, [".final", ".leaders b", podium]) == []
    steps = "(all) => all.map((each) => [each.dataset.rank, each.offsetHeight])"
    stood = {tuple(each) for each in screens[0].locator(podium).evaluate_all(steps)}
    assert len(stood) == len(dict(stood)) < 3  # those who tie stand level
