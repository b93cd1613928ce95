"""A guest's phone through a night."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import faults_on
from tests.browser.fitting import UPRIGHT, cut_short, longest_name, out_of_sight
from tests.support.clients import PATIENCE
from tests.support.nights import behind, logged_in

OPEN = f"""
night = opened(
    name="The long-awaited spring gala of the neighbours' association", minutes=90,
    accent="#7a1fa2", prizes=["A ham"], raffle_prizes=["A bicycle"],
)
say(session_of(arrived(night, "{longest_name(1)}")))
say(session_of(arrived(night, "Pau")))
"""
AT_THE_DESK = """
from cashier.ledger import open_ledger
from nights import chips
from nights.door.tickets import replace_ticket
night = Night.running()
first, second = night.tickets.arrived()
with open_ledger() as ledger:
    chips.give(ledger, first.guest, 100_00, "top_up", "once")
replace_ticket(second, 0, HOST)
course.move_the_end(night, night.ends_at - timedelta(minutes=60), HOST)
"""
# Long enough ago that the podium has been told.
END = """
import time_machine
from django.utils import timezone
from games.models import NightGuest
NightGuest.objects.filter(pk=Ticket.objects.arrived()[0].guest_id).update(staked=1)
with time_machine.travel(timezone.now() - timedelta(minutes=1)):
    ended(Night.running())
"""
# It wakes at once, or a pong could come first and show the socket to be alive.
SLEEP = """() => {
  const now = Date.now;
  Date.now = () => now() + 60_000;
  document.dispatchEvent(new Event("visibilitychange"));
}"""
IN_VIEW = {
    "roulette": (".layout", ".tray", ".actions"),
    "blackjack": (".felt", ".bet", ".tray", ".actions"),
    "baccarat": (".coup", "[data-spot]", ".small-print", ".tray", ".actions"),
    "craps": (".throw", ".cloth button", ".panels", ".tray", ".actions"),
    "fruit": (".felt", ".slot", ".actions"),
}


@pytest.mark.usefixtures("browser")
def test_a_guests_phone_follows_the_night(casino, page_of):
    sessions = behind(casino, OPEN)
    casino.start()
    phone, lost = (page_of(casino, logged_in(casino, each), UPRIGHT) for each in sessions)
    floor = json.loads(logged_in(casino, sessions[0]).open_socket("/ws/lobby/").recv(PATIENCE))
    assert set(re.findall(r"/tables/([\w-]+)/", floor["html"])) == {f"spring-{t}" for t in IN_VIEW}
    lost.goto("/my-code/")
    phone.goto("/")
    expect(phone.locator(".time-left")).to_contain_text("1:2")
    assert phone.locator(".table-card .button").first.bounding_box()["y"] + 44 <= 560
    for slug, parts in IN_VIEW.items():
        phone.goto(f"/tables/spring-{slug}/")
        phone.wait_for_selector(".table[data-phase=betting]")
        assert out_of_sight(phone, ".time-left", ".balance", *parts) == []

    behind(casino, AT_THE_DESK)
    expect(phone.locator(".toast")).to_have_text("The desk has topped you up with 100.00 in chips.")
    expect(phone.locator("[data-chips]")).to_have_text("600.00")
    expect(phone.locator(".time-left")).to_have_text(re.compile(r"^\s*2\d:\d\d\s*$"))
    expect(lost.locator("h1")).to_have_text("Your ticket has been replaced")

    behind(casino, END)
    win = phone.locator("dialog.win")
    expect(win).to_contain_text("First place!")
    assert out_of_sight(phone, ".win .prize", ".win .button") + cut_short(phone, ".winner") == []
    assert faults_on(phone) == []
    win.get_by_role("button").click()
    expect(phone.get_by_role("link", name="See your night")).to_be_visible()

    phone.evaluate(SLEEP)  # so its socket asks again, and is not let in
    phone.wait_for_url("**/nights/spring/me/")
    expect(win).to_be_hidden()
