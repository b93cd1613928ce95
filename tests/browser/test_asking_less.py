"""What an open page asks the server for by itself, as every page in the room then does."""

from urllib.parse import urlsplit

import pytest

from tests.browser.fitting import UPRIGHT
from tests.support.nights import behind, logged_in
from tests.support.server import wait_until

OPEN = 'say(session_of(arrived(opened(raffle_prizes=["A bicycle"]), "Marta")))'
WAKE = '() => document.dispatchEvent(new Event("visibilitychange"))'
HIDE = '() => Object.defineProperty(document, "hidden", {value: true})'
WAITS_IN_A_CROWD = """async () => {
  const address = document.querySelector("script[src$='/own.js']").src.replace("own", "stagger");
  const { inTurn, setCrowd } = await import(address);
  return [30, 500].map((guests) => {
    const [{ setTimeout }, waits] = [window, []];
    window.setTimeout = (_action, wait) => waits.push(wait);
    setCrowd(guests);
    for (let count = 0; count < 200; count += 1) inTurn(() => waits.push(0));
    window.setTimeout = setTimeout;
    return [Math.min(...waits), Math.max(...waits)];
  });
}"""


@pytest.mark.usefixtures("browser")
def test_a_page_in_sight_asks_for_no_more_than_it_needs(casino, page_of):
    (session,) = behind(casino, OPEN)
    phone, asked = page_of(casino.start(), logged_in(casino, session), UPRIGHT), []

    def comes(path):
        wait_until(lambda: phone.evaluate("true") and path in asked)

    phone.on("requestfinished", lambda request: asked.append(urlsplit(request.url).path))
    phone.add_init_script('addEventListener("raffle-noted", () => { window.isNoted = true; })')
    phone.clock.install()
    phone.goto("/")
    wait_until(lambda: phone.evaluate("window.isNoted"))
    assert phone.locator("body").get_attribute("data-again-in") == "25.0"

    asked.clear()
    phone.evaluate(WAKE)
    comes("/own/")
    assert not {"/door/", "/nights/spring/raffle/pledge.json"} & set(asked)

    phone.evaluate(HIDE)  # own.js then rests, and the guest must still keep their place
    phone.clock.fast_forward(25_000)
    comes("/door/")

    few, (soonest, latest) = phone.evaluate(WAITS_IN_A_CROWD)
    assert few == [0, 0]
    assert soonest < 1000 < 5000 < latest <= 6000
