"""The host's clock is changed while a page is open."""

from playwright.sync_api import expect

from tests.browser.table_page import PHONE, TablePage
from tests.support.laptop import WallClock
from tests.support.server import roulette

HOUR = 3600


def test_the_countdown_and_the_results_go_on_through_jumps(casino, page_of):
    clock = WallClock(casino)
    casino.import_floor(roulette("own", betting_seconds=90, result_seconds=2))
    guest = casino.start().guest("Ana", buys="100")
    table = TablePage(page_of(casino, guest, PHONE), "own", guest).open()
    countdown = table.page.locator(".countdown span")

    for number, jump in enumerate([-HOUR, 2 * HOUR], 1):
        table.expect_phase("betting")
        table.wait_for_the_cloth()
        table.bet("red")
        table.expect_bets({"red": "1"})
        clock.jump(jump)
        other_tab = guest.at_table("own")
        ahead = other_tab.snapshot["clock"]["deadline"] - other_tab.snapshot["now"]
        assert 60_000 < ahead <= 90_000
        table.bet("red")
        table.expect_bets({"red": "2"})
        assert 60 < int(countdown.inner_text()) <= 90

        other_tab.do("ready")
        other_tab.next("settled")
        clock.jump(-HOUR)  # while the ball is rolling
        chips = 98 + sum(table.net_of(played) for played in range(1, number + 1))
        expect(table.chips).to_have_text(f"{chips:.2f}")
        expect(table.recent).to_have_count(number)
