"""The night's show, with nobody at its keyboard."""

import json
import time
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.support.nights import behind, logged_in
from tests.support.server import wait_until

WALL = {"viewport": {"width": 1280, "height": 720}}
PRIZE = "A weekend for two at the spa in the hills, with breakfast, dinner and a long walk"[:80]
NAMES = [f"{number:02} {'W' * 27}" for number in range(45)]

NIGHT = f"""
from datetime import timedelta
from nights.models import NightProjector
night = planned(door="open", wifi_name="Hall", prizes=[{PRIZE!r}] * 4, raffle_prizes=[{PRIZE!r}])
wheel = night.tables.get(game="roulette")
wheel.settings |= dict(betting_seconds=600, result_seconds=1)
wheel.save()
course.open_night(night, HOST)
NightProjector.objects.create(night=night, token="wall")
NightProjector.objects.create(night=planned("next", name={PRIZE!r}), token="next")
from django.utils import timezone
soon = planned("soon", name="Harbour Lights Gala", opens_at=timezone.now() + timedelta(minutes=9))
NightProjector.objects.create(night=soon, token="soon")
say(session_of(arrived(night, "Marta")))
"""
# Only the clock by which scenes take turns: a jump of the date would look like a sleep.
SKIP = """(time) => {
  const now = performance.now.bind(performance);
  performance.now = () => now() + time;
}"""
NOTE_THE_CUT = """() => new MutationObserver(() => {
  window.numbersAtTheCut ??= frames[0].document.querySelectorAll(".numbers li").length;
}).observe(document.querySelector(".show"), { attributeFilter: ["data-on"] })"""
CLIPPED = """() => [...document.querySelectorAll("html, [data-fit], .act.on")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1)
  .map((box) => box.outerHTML.slice(0, 200))"""


@pytest.fixture(scope="module")
def hall(browser, new_casino):
    casino = new_casino()
    (session,) = behind(casino, NIGHT)
    casino.marta = logged_in(casino.start(), session)
    yield casino
    casino.close_in_good_order()


def is_on(page, scene):
    expect(page.locator(".show")).to_have_attribute("data-on", scene)


def test_the_name_shrinks_when_the_clock_appears_beside_it(hall, new_page):
    page = new_page(hall, WALL)
    page.goto("/show/soon/")
    expect(page.locator(".clock")).to_be_visible()
    wait_until(lambda: page.evaluate(CLIPPED) == [])


def test_it_stays_with_a_table_until_the_result_and_goes_dark_when_revoked(hall, new_page):
    wheel = hall.marta.at_table("spring-roulette")
    wheel.do("sit")
    page = new_page(hall, WALL)
    page.goto("/show/wall/")
    is_on(page, "welcome")
    assert faults_on(page) == []
    page.evaluate("window.isTheSamePage = true")
    hall.sql("UPDATE nights_night SET name = 'Renamed' WHERE slug = 'spring'")
    expect(page.locator(".billing")).to_have_text("Renamed")

    page.evaluate(SKIP, 13_000)
    is_on(page, "felt")
    felt = page.frame_locator("iframe")
    wheel.do("bet", spot="red", stake="5")
    expect(felt.locator(".countdown.running")).to_be_visible()
    page.evaluate(NOTE_THE_CUT)
    page.evaluate(SKIP, 30_000)  # more than a table's turn
    wheel.do("ready")
    is_on(page, "standings")
    assert page.evaluate("[window.isTheSamePage, window.numbersAtTheCut]") == [True, 1]
    expect(page.locator(".standings")).to_contain_text("Marta")

    hall.sql("UPDATE nights_nightprojector SET token = 'new' WHERE token = 'wall'")
    expect(page.get_by_text("This projector link is not in use")).to_be_visible()


class Prompter:
    """Stands in for the show's socket, so that its time can be moved."""

    def __init__(self, page):
        self.page, self.sockets, self.ended_at = page, [], round(time.time() * 1000)
        page.route_web_socket("**/ws/show/next/?page", self._welcome)
        page.goto("/show/next/")
        wait_until(lambda: page.evaluate("true") and self.sockets)

    def _welcome(self, socket):
        self.sockets.append(socket)
        socket.on_message(lambda ping: socket.send('{"type": "pong"}'))

    def tell(self, seconds, **raffle):
        places = {1: (NAMES[:2], 200), 3: (NAMES[2:42], 100), 43: (NAMES[42:], 200)}
        awards = [
            {"place": place, "nicknames": names, "score": "1234567.00", "prize": PRIZE}
            | {"shown_at": self.ended_at + 1000 * after}
            for place, (names, after) in places.items()
        ]
        entries = [{"player": name, "tickets": many} for name, many in zip(NAMES, count(1))]
        tombola = {"entries": entries, "tickets": 1035, "prizes": [PRIZE] * 3, "seed": None}
        tombola |= {"drawn": [], "done": False} | raffle
        finale = {"ended_at": self.ended_at, "awards": awards, "tombola": tombola}
        message = {"type": "show", "now": self.ended_at + 1000 * seconds, "stage": "over"}
        message |= {"edition": "", "rank_by": "net", "announcement": PRIZE, "guests": 45}
        message |= {"ranking": [], "big_wins": [], "felts": []}
        self.sockets[-1].send(json.dumps(message | {"finale": finale | {"donations": "5.00"}}))


def test_the_podium_rises_from_third_place_and_the_raffle_waits_for_each_tap(hall, new_page):
    page = new_page(hall, WALL | {"reduced_motion": "reduce"})
    prompter, standing = Prompter(page), page.locator(".standing li:visible")
    prompter.tell(0)
    expect(page.get_by_text("And now, the podium")).to_be_visible()
    expect(standing).to_have_count(0)
    prompter.tell(100)
    expect(standing).to_have_text(NAMES[2:42])
    prompter.tell(200)
    expect(standing).to_have_text(NAMES[:42])
    assert page.evaluate(CLIPPED) == []

    prompter.tell(300, seed="blue")
    is_on(page, "draw")
    expect(page.locator(".winner")).to_have_text("?")
    prompter.tell(310, seed="blue", drawn=NAMES[7:8])
    expect(page.locator(".winner")).to_have_text(NAMES[7])
    prompter.tell(320, seed="blue", drawn=NAMES[7:9], done=True)
    expect(page.locator(".next")).to_have_text("Nobody is left for the other prizes")
    expect(page.locator("[data-scene=winners] li").last).to_contain_text("No winner")
    assert page.evaluate(CLIPPED) == []
    assert faults_on(page) == []
