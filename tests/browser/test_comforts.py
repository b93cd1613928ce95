"""What the shell adds to every game: chat, sounds, the visit's figures and the reminder."""

import itertools
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.blackjack_page import BlackjackPage, blackjack
from tests.browser.slots_page import SlotsPage, machine
from tests.browser.table_page import DESKTOP, SMALL_PHONE, TablePage, address_of, log_in
from tests.support.server import roulette

# Notes each note that the page starts: a tone by its pitch, and a noise as 0.
LISTEN = """{
  window.notes = [];
  for (const source of [OscillatorNode, AudioBufferSourceNode]) {
    const { start } = source.prototype;
    source.prototype.start = function (...when) {
      const { phase } = document.querySelector(".table").dataset;
      notes.push({ hertz: this.frequency?.value ?? 0, phase });
      start.apply(this, when);
    };
  }
}"""
TOP_OF_THE_WIN = 1047
_serials = itertools.count()


@pytest.fixture(scope="module")
def salon(browser, new_casino):
    casino = new_casino()
    casino.import_floor(
        *map(roulette, ["talk", "hush", "remind", "refuse"]),
        blackjack("cards"),
        machine("pays", prize="3.00", play_seconds=1),
        machine("even", prize="1.00"),
        machine("slow", prize="3.00", play_seconds=10),
    )
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture
def arrive(salon, new_page):
    def at(slug, kind=TablePage, device=DESKTOP, tapped=False):
        guest, page = salon.guest(f"Guest{next(_serials)}", buys="100"), new_page(salon, device)
        guest.get("/cashier/")  # takes the receipt, which the next page would show
        page.add_init_script(LISTEN)
        if kind is SlotsPage:
            return SlotsPage(page, salon, guest, slug, tapped)
        log_in(page, guest, address_of(salon))
        return kind(page, slug, guest, tapped).open()

    return at


def make_reminder_due(casino, table):
    now = datetime.now(UTC)
    casino.sql(
        "UPDATE accounts_player SET remind_at = %s, visit_started_at = %s WHERE nickname = %s",
        f"{now:%F %T}",
        f"{now - timedelta(minutes=65):%F %T}",
        table.guest.details["nickname"],
    )


def test_players_chat_without_covering_the_rail(salon, arrive):
    table = arrive("talk", device=SMALL_PHONE)
    page, bo = table.page, salon.guest("Bo").at_table("talk")
    bo.do("say", text="<img src=x> hello"), bo.do("react", reaction="luck")
    table.press("Chat, 2 unread")
    expect(page.locator(".lines li p")).to_have_text(["Bo <img src=x> hello", "Bo Good luck"])
    page.wait_for_function("() => !document.querySelector('.chat').getAnimations().length")
    panel, rail = (page.locator(part).bounding_box() for part in (".chat", ".rail"))
    assert panel["y"] + panel["height"] <= rail["y"]

    table.press("Bravo")
    bo.next("chat", lambda message: message["lines"][-1].get("reaction") == "bravo")
    field = page.get_by_label("Your message")
    for number in range(5):
        field.fill(f"Line {number}")
        field.press("Enter")
    expect(page.locator(".chat .problem")).to_contain_text("Not so fast")
    expect(field).to_have_value("Line 4")
    field.press("Escape")
    expect(table.button("Chat")).to_be_focused()


def test_muting_is_remembered(salon, arrive):
    table = arrive("hush")
    lines = table.page.locator(".lines li p")
    bore, friend = (salon.guest(name).at_table("hush") for name in ("Bore", "Friend"))
    bore.do("say", text="Blah")
    table.press("Chat, 1 unread"), table.press("Mute Bore")
    table.open()
    bore.do("say", text="More blah"), friend.do("say", text="Hi")
    table.press("Chat, 1 unread")
    expect(lines).to_have_text(["Friend Hi"])
    table.press("Unmute Bore")
    expect(lines).to_have_text(["Bore Blah", "Bore More blah", "Friend Hi"])
    table.press("Mute all")
    table.open().press("Chat")
    expect(table.page.get_by_text("Chat is muted for you")).to_be_visible()
    expect(lines).to_have_count(0)


def test_a_win_is_heard_and_counted_only_once_it_is_shown(arrive):
    slots = arrive("pays", SlotsPage)
    page, net = slots.page, slots.page.locator(".visit [data-visit-net]")
    slots.insert("5.00")
    assert page.evaluate("notes") == []
    slots.button("Sounds").click()
    page.evaluate("""window.netsInSpin = new Set(); new MutationObserver(() => {
      const net = document.querySelector("body:has([data-phase=revealing]) [data-visit-net]");
      if (net) netsInSpin.add(net.textContent);
    }).observe(document.body, { subtree: true, childList: true, attributes: true })""")
    page.wait_for_function("() => notes.length > 0")
    slots.play()
    expect(net).to_have_text("+2.00")
    assert set(page.evaluate("[...netsInSpin]")) <= {"0.00"}  # a busy machine may miss the spin
    (win,) = (note for note in page.evaluate("notes") if note["hertz"] == TOP_OF_THE_WIN)
    assert win["phase"] != "revealing"

    slots.play_button.click()
    # In mid-spin, unless the machine is so busy that the page misses the whole of it.
    expect(
        page.locator("[data-phase=revealing]").or_(net.filter(has_text="+4.00")).first
    ).to_be_attached()
    page.reload()
    expect(net).to_have_text("+4.00")
    # Not by its role: if the spin ended during the reload, the missed result lies over it.
    expect(page.locator("[data-sound-switch]")).to_have_attribute("aria-pressed", "true")


def test_a_win_is_counted_from_a_snapshot_taken_in_the_millisecond_of_its_reveal(arrive):
    slots = arrive("slow", SlotsPage, tapped=True)
    slots.insert("5.00")
    slots.wire.go_silent()
    socket = slots.guest.at_table("slow")
    socket.do("play", round=socket.snapshot["round"])
    snapshot = socket.sync()
    slots.wire.tell_page("snapshot", **snapshot | {"now": snapshot["result"]["reveal_at"]})
    expect(slots.page.locator(".visit [data-visit-net]")).to_have_text("+2.00")


def test_a_stake_that_only_comes_back_is_not_celebrated(arrive):
    slots = arrive("even", SlotsPage)
    slots.button("Sounds").click()
    slots.insert("5.00")
    slots.play()
    expect(slots.headline).to_have_text("1.00 comes back")
    pitches = {note["hertz"] for note in slots.page.evaluate("notes")}
    assert pitches
    assert TOP_OF_THE_WIN not in pitches


def test_cards_are_heard_as_they_are_dealt(arrive):
    table = arrive("cards", BlackjackPage)
    table.press("Sounds"), table.stake("1.00"), table.press("Ready")
    table.page.wait_for_function(
        "() => notes.filter(({ hertz, phase }) => !hertz && phase !== 'betting').length >= 6"
    )


def test_the_reminder_waits_for_the_round_and_is_answered_once_for_all_tabs(salon, arrive):
    table = arrive("remind")
    table.bet("red")
    table.expect_bets({"red": "1"})
    make_reminder_due(salon, table)
    second = TablePage(table.page.context.new_page(), "remind").open()
    expect(second.page.locator(".visit")).to_contain_text("1 h 5 min")
    second.press("Ready")  # which a dialog would be in the way of

    reminder = second.page.get_by_role("dialog")
    expect(reminder).to_be_visible()
    expect(reminder).to_contain_text(f"{table.net_of(1):+}".replace("-", "−"))
    second.page.keyboard.press("Escape")
    expect(reminder).to_be_visible()
    table.open().press("Carry on")
    expect(reminder).to_be_hidden()
    second.bet("17")
    second.expect_bets({"17": "1"})


def test_a_refused_stake_brings_the_reminder_and_a_way_out(salon, arrive):
    table = arrive("refuse")
    make_reminder_due(salon, table)
    table.bet("17")
    reminder = table.page.get_by_role("dialog")
    expect(reminder.get_by_role("link")).to_have_attribute("href", "/limits/")
    reminder.get_by_role("button", name="Leave the casino").click()
    expect(table.page.locator("body")).to_have_attribute("data-presence", "outside")
