"""A slot machine's page, as a player sees and handles it."""

from playwright.sync_api import expect

from games.slots.prizes import FRUITS
from tests.browser.table_page import address_of, log_in
from tests.browser.wire import Wire

FRUITS_ON_THE_LINE = """() => [...document.querySelectorAll(".reel")].map((reel) => {
  const middle = (element) => {
    const { y, height } = element.getBoundingClientRect();
    return y + height / 2;
  };
  const isOnTheLine = (fruit) => Math.abs(middle(fruit) - middle(reel)) < 1;
  return [...reel.querySelectorAll("img")].find(isOnTheLine)?.alt ?? null;
})"""

# All that could tell a result, noted in the page itself so that no moment of a spin is missed.
WATCH_THE_SPIN = """{
  window.seenInSpin = new Set();
  const parts = ["[data-credit]", "[data-takings]", "[data-paid]", "[data-chips]", ".feed ol",
                 ".explanation", "[data-headline]", "[data-standing]"];
  new MutationObserver(() => {
    if (document.querySelector(".table")?.dataset.phase !== "revealing") return;
    const texts = parts.map((part) => document.querySelector(part).textContent);
    window.seenInSpin.add(texts.filter(Boolean).join(" | "));
  }).observe(document, { subtree: true, childList: true, attributes: true });
}"""


def machine(slug, prize="3.00", **settings):
    """A quick machine whose one cell has a prize on every fruit, so that every play hits."""
    prizes = [{"combination": [str(fruit)], "amount": prize} for fruit in FRUITS]
    basics = {"slug": slug, "name": slug.title(), "game": "slots"}
    design = {"cells": 1, "price": "1.00", "takings": "100.00", "mode": "fair", "prizes": prizes}
    return basics | design | {"play_seconds": 0.3} | settings


class SlotsPage:
    def __init__(self, page, casino, guest, slug, tapped=False):
        self.page, self.guest = page, guest
        self.wire = Wire(page) if tapped else None
        self.chips = page.locator("[data-chips]")
        self.credit = page.locator("[data-credit]")
        self.takings = page.locator("[data-takings]")
        self.headline = page.locator("[data-headline]")
        self.explanation = page.locator(".explanation")
        self.celebration = page.locator(".cabinet.winning")
        self.feed = page.locator(".feed li")
        self.announcements = page.get_by_role("log")
        self.play_button = page.locator('[data-action="play"]')
        log_in(page, guest, address_of(casino))
        page.add_init_script(WATCH_THE_SPIN)
        page.goto(f"/tables/{slug}/")
        self.expect_phase("betting")

    def expect_phase(self, phase):
        expect(self.page.locator(".table")).to_have_attribute("data-phase", phase)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def insert(self, amount):
        self.button(f"Insert {amount}").click()
        expect(self.credit).to_have_text(amount)

    def play(self, press=None):
        """Play once, and wait until the reels rest and the next round is open."""
        commitment = self.page.locator("[data-commitment]")
        before = commitment.text_content()
        (press or self.play_button.click)()
        expect(commitment).not_to_have_text(before)
        self.expect_phase("betting")

    def fruits_on_the_line(self):
        return self.page.evaluate(FRUITS_ON_THE_LINE)

    def places_of_buttons(self):
        """Without their give under a finger."""
        return self.page.locator(".rail button").evaluate_all(
            "(all) => all.map((each) => [each.offsetLeft, each.offsetTop, each.offsetWidth])"
        )

    def last_record(self):
        return self.guest.get(f"/rounds/{self.wire.commands('play')[-1]['round']}.json").json()

    def seen_in_spin(self):
        return set(self.page.evaluate("[...window.seenInSpin]"))

    def overflow(self):
        """How far the page scrolls sideways, and how far down."""
        return self.page.evaluate(
            """() => {
              const { scrollWidth, clientWidth, scrollHeight, clientHeight } =
                document.documentElement;
              return [scrollWidth - clientWidth, scrollHeight - clientHeight];
            }"""
        )
