"""The craps page, as a player sees and handles it, and a way to throw chosen dice."""

import itertools

from playwright.sync_api import expect

from games.craps.dice import throw
from tests.browser.blackjack_page import chances_of
from tests.browser.table_page import TablePage


def craps(slug, **settings):
    """A table that rolls when everyone is ready, and whose clock a test need not race."""
    table = {"slug": slug, "name": slug.title(), "game": "craps"}
    return table | {"betting_seconds": 600, "result_seconds": 0.6} | settings


def seed_that_throws(casino, round_id, dice):
    chance_with = chances_of(casino, round_id)
    return next(seed for seed in map(str, itertools.count()) if throw(chance_with(seed)) == dice)


class CrapsPage(TablePage):
    def __init__(self, page, slug, guest=None):
        super().__init__(page, slug, guest)
        self.needs = page.locator("[data-needs]")
        self.shooter = page.locator("[data-shooter]")
        self.dice = page.get_by_role("button", name="Throw the dice")
        self.fates = page.locator(".last-roll li")

    def open(self):
        """Play must need no scrolling, which Playwright does of itself while it waits to tap."""
        super().open()
        self.page.locator(".play-area").evaluate("(area) => { area.style.overflow = 'clip'; }")
        return self

    def show(self, panel):
        self.touch(self.page.locator(f'.panels [value="{panel}"]'))

    def offer(self, spot):
        return self.page.locator(f'.odds-offers [value="{spot}"]')

    def expect_bets(self, faces):
        for spot, face in faces.items():
            expect(self.spot(spot).locator(".spot-yours")).to_have_text(face)
        expect(self.page.locator("[data-spot].staked")).to_have_count(len(faces))
        expect(self.page.locator("[data-spot].pending")).to_have_count(0)

    def faces(self):
        """Those to the front of the two dice."""
        fronts = self.page.locator(".cube .die:first-child")
        return tuple(fronts.evaluate_all("(dice) => dice.map((die) => +die.dataset.face)"))
