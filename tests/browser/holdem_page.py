"""The hold'em page, as a player sees and handles it, and a way to be dealt chosen cards."""

from playwright.sync_api import expect

from tests.browser.table_page import TablePage


class HoldemPage(TablePage):
    def __init__(self, page, slug, guest, tapped=False):
        super().__init__(page, slug, guest, tapped)
        self.detail = page.locator("[data-detail]")
        self.board = page.locator(".community playing-card")
        self.cards = page.locator(".own-cards playing-card")
        self.holding = page.locator("[data-holding]")
        self.pots = page.locator(".pot")
        self.account = page.locator(".account li")
        self.footing = page.locator(".footing p")
        self.amount = page.locator(".sizer:not([hidden]) [inputmode]")

    def open(self):
        self.page.goto(f"/tables/{self.slug}/")
        expect(self.page.locator(".chair").first).to_be_attached()
        return self

    def chair(self, seat):
        return self.page.locator(f'[data-seat="{seat}"]')

    def control(self, name):
        """In any language, and whatever it says just now."""
        return self.page.locator(f'[data-do="{name}"]')

    def do(self, name, saying):
        expect(self.control(name)).to_have_text(saying)
        self.touch(self.control(name))

    def expect_turn(self):
        expect(self.page.locator(".your-turn")).to_be_attached()

    def shown(self, selector):
        cards = self.page.locator(selector)
        return cards.evaluate_all("(all) => all.map((each) => each.getAttribute('card'))")
