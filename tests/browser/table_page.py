"""The roulette page, as a player sees and handles it."""

import math
from decimal import Decimal

from playwright.sync_api import expect

from tests.browser.wire import Wire

# Not localhost, which browsers treat as secure and so unlike a LAN address.
HOST = "casino.test"

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}

NEXT_FRAME = "() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"

MEASURE_WHEEL = """() => {
  const centre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const numerals = [...document.querySelectorAll(".wheel-pockets text")];
  return {
    hub: centre(document.querySelector(".wheel")),
    ball: centre(document.querySelector(".wheel-ball span")),
    numerals: Object.fromEntries(numerals.map((text) => [text.textContent, centre(text)])),
  };
}"""


def address_of(casino):
    return f"http://{HOST}:{casino.port}"


def log_in(page, visitor, url):
    """Give the page the login of someone who came over HTTP."""
    cookies = visitor.http.cookies.items()
    page.context.add_cookies(
        [{"name": name, "value": value, "url": url} for name, value in cookies]
    )
    return page


def turn_between(start, end):
    """Degrees clockwise, the short way round."""
    return (end - start + 180) % 360 - 180


class TablePage:
    def __init__(self, page, slug, guest=None, tapped=False):
        self.page, self.slug, self.guest = page, slug, guest
        self.wire = Wire(page) if tapped else None
        self.chips = page.locator("[data-chips]")
        self.headline = page.locator("[data-headline]")
        self.notice = page.locator(".toast")
        self.callout = page.locator(".callout")
        self.slip = page.locator(".slip")
        self.recent = page.locator(".recent a")
        self.announcements = page.get_by_role("log")

    def open(self):
        self.page.goto(f"/tables/{self.slug}/")
        self.expect_phase("betting")
        return self

    def expect_phase(self, phase):
        expect(self.page.locator(".table")).to_have_attribute("data-phase", phase)

    def wait_for_the_cloth(self):
        """It takes no chip just after it has appeared or moved."""
        expect(self.page.locator(".layout")).to_have_attribute("aria-disabled", "false")

    def spot(self, name):
        return self.page.locator(f'[data-spot="{name}"]')

    def stack(self, spot):
        return self.page.locator(f'[data-stack="{spot}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def touch(self, locator):
        """With a finger where there is one."""
        has_touch = self.page.evaluate("navigator.maxTouchPoints > 0")
        locator.tap() if has_touch else locator.click()

    def press(self, name):
        self.touch(self.button(name))

    def bet(self, *spots, chip=None):
        if chip:
            self.touch(self.page.get_by_role("radio", name=chip, exact=True))
        for spot in spots:
            self.touch(self.spot(spot))

    def expect_bets(self, faces):
        """Exactly these chips of the player's lie on the layout, all accepted."""
        for spot, face in faces.items():
            expect(self.stack(spot).locator(".yours")).to_have_text(face)
        expect(self.page.locator(".stack .yours")).to_have_count(len(faces))
        expect(self.page.locator(".stack.pending")).to_have_count(0)

    def record_of(self, number):
        """The server's record of a round at this table."""
        return self.page.evaluate(
            "async (path) => (await fetch(path)).json()", f"/rounds/{self.slug}-{number}.json"
        )

    def net_of(self, number):
        return sum(map(Decimal, self.record_of(number)["net"]))

    def wheel(self):
        """The ball, and each numeral by name, as an angle and a distance from the hub on screen."""
        drawn = self.page.evaluate(MEASURE_WHEEL)

        def polar(point):
            x, y = point[0] - drawn["hub"][0], point[1] - drawn["hub"][1]
            return math.degrees(math.atan2(x, -y)), math.hypot(x, y)

        return polar(drawn["ball"]), {name: polar(at) for name, at in drawn["numerals"].items()}

    def pocket_under_ball(self):
        """None unless the ball lies squarely in the well below a numeral."""
        (ball_angle, ball_distance), numerals = self.wheel()
        for pocket, (angle, distance) in numerals.items():
            if (
                abs(turn_between(angle, ball_angle)) < 1.5
                and 0.75 < ball_distance / distance < 0.85
            ):
                return pocket
        return None
