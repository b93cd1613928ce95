"""A night's results, followed from its opening to the check of its raffle."""

import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.fitting import UPRIGHT
from tests.support.nights import behind, logged_in

NIGHT = """
from tests.support.server import roulette
night = opened(
    tables=[roulette("wheel")], season="club", prizes=["Dinner"],
    raffle_prizes=["Hamper", "Theatre"], chips_per_ticket=100_00,
)
for nickname in ("Ana", "Pau", "W" * 20):
    say(session_of(arrived(night, nickname)))
"""
HAS_NOTED = "word => Object.values(localStorage).some((note) => note.includes(word))"


@pytest.fixture
def party(new_casino):
    casino = new_casino().start()
    ana, pau, _idle = (logged_in(casino, session) for session in behind(casino, NIGHT))
    yield SimpleNamespace(casino=casino, ana=ana, pau=pau)
    casino.close_in_good_order()


def outcomes(page, record=None):
    """Of the commitment, the entries, the secret and the draw, by this record or the true one."""
    if record:
        page.route("**/raffle.json", lambda route: route.fulfill(json=record), times=1)
    page.get_by_role("button", name="Check the draw").click()
    expect(page.locator(".verdict .notice")).not_to_have_text("Checking…")
    return " ".join(step.get_attribute("class") for step in page.locator(".steps > li").all())


def with_entry(record, at, **changes):
    entries = list(record["entries"])
    entries[at] = entries[at] | changes
    return record | {"entries": entries}


def test_open_pages_follow_the_night_and_a_phone_checks_its_raffle(party, page_of, new_page):
    casino = party.casino
    phone, own = page_of(casino, party.ana, UPRIGHT), page_of(casino, party.pau, UPRIGHT)
    wall = new_page(casino, UPRIGHT)
    # Ana may win, and is then congratulated over whatever page she has open.
    phone.add_locator_handler(phone.get_by_role("button", name="Close"), lambda it: it.click())
    phone.goto("/"), own.goto("/nights/spring/me/"), wall.goto("/nights/spring/")
    phone.wait_for_function(HAS_NOTED, arg="commitment")

    table = party.pau.at_table("spring-wheel")
    table.do("bet", spot="red", stake="5"), table.do("ready")
    expect(wall.locator(".leaders li")).to_contain_text(["Pau"])
    expect(own.locator(".wreath")).to_contain_text("of 1")

    assert casino.run("night", "end", "spring").returncode == 0
    expect(wall.locator(".night-podium")).to_contain_text("DinnerPau")
    phone.wait_for_function(HAS_NOTED, arg="entries")
    phone.goto("/nights/spring/raffle/")
    expect(phone.locator("[data-noted]")).to_contain_text("the commitment and the entries")

    record = json.loads(casino.run("night", "raffle", "spring", "--seed", "olé 42").stdout)
    expect(wall.locator(".raffle-prizes b")).to_have_text(record["winners"])
    expect(own.locator(".keepsake")).to_contain_text("Check the draw")
    expect(phone.locator("#check")).to_be_visible()
    phone.wait_for_load_state()  # the page has loaded itself again, for the check
    assert outcomes(phone) == "passed passed passed passed"
    assert [faults_on(page) for page in (phone, own, wall)] == [[], [], []]

    swapped = record | {"winners": record["winners"][::-1]}
    assert outcomes(phone, swapped) == "passed passed passed failed"
    expect(phone.locator(".verdict")).to_contain_text("This raffle does not check out.")
    assert outcomes(phone, record | {"secret": "0" * 64}).startswith("passed passed failed")
    assert outcomes(phone, record | {"commitment": "0" * 64}) == "failed passed failed passed"
    assert outcomes(phone, record | {"round": "winter-raffle"}) == "failed"
    assert outcomes(phone, with_entry(record, 0, tickets=0)) == "failed"
    for changed in (
        with_entry(record, 0, tickets=60),
        with_entry(record, 2, player="Impostor"),
        record | {"entries": record["entries"][:-1]},
        record | {"prizes": record["prizes"][::-1]},
    ):
        assert outcomes(phone, changed).startswith("passed failed passed")
    erased = json.loads(json.dumps(record).replace(json.dumps(record["winners"][0]), '"#12"'))
    assert outcomes(phone, erased) == "passed passed passed passed"
    expect(phone.locator(".steps")).to_contain_text("1 guest has since been erased")

    latecomer = new_page(casino, UPRIGHT)
    latecomer.goto("/nights/spring/raffle/")
    assert outcomes(latecomer) == "unchecked unchecked passed passed"
