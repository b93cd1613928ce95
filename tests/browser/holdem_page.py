"""The hold'em page, as a player sees and handles it, and company for them."""

from playwright.sync_api import expect

from tests.browser.table_page import TablePage
from tests.support.server import wait_until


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


class Company:
    """Players on bare sockets, by seat. They sit out until `begin`, so that nobody is left out."""

    def __init__(self, casino, slug):
        self.casino, self.slug, self.sockets = casino, slug, {}

    def seat(self, guest, seat, stack):
        socket = self.sockets[seat] = guest.at_table(self.slug)
        socket.do("sit", seat=seat)
        socket.do("sit_out")
        socket.do("insert", amount=stack)
        return socket

    def begin(self):
        begin(self.casino, self.slug, self._any)

    def act(self, *actions):
        """Each by whoever's turn it is: "call" also checks, and "all in" also calls."""
        for text in actions:
            snapshot = wait_until(self._asking)
            asked, (action, _, amount) = snapshot["view"]["asked"], text.partition(" ")
            if text == "all in":
                action, amount = ("raise" if asked["most"] else "call"), asked["most"]
            if action == "call" and asked["call"] == "0.00":
                action = "check"
            fields = {"round": snapshot["round"], "turn": asked["turn"], "amount": amount or None}
            self.sockets[asked["seat"]].do("act", action=action, **fields)

    @property
    def _any(self):
        return next(iter(self.sockets.values()))

    def _asking(self):
        snapshot = self._any.sync()
        return (snapshot["view"]["asked"] or {}).get("seat") in self.sockets and snapshot


def begin(casino, slug, socket):
    """Bring everyone back at the same moment. The first hand has its big blind at seat 1."""
    table = "(SELECT id FROM games_table WHERE slug = %s)"
    casino.sql(f"UPDATE games_seat SET sits_out = '' WHERE table_id = {table}", slug)
    casino.sql("UPDATE games_table SET step = step + 1 WHERE slug = %s", slug)
    socket.do("sit_in")
