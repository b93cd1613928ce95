import itertools
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from games.slots.example import example_settings
from games.slots.prizes import FRUITS
from tests.browser.fitting import (
    SIDEWAYS,
    UPRIGHT,
    Ambushes,
    middle_of,
    out_of_sight,
    tap_blindly,
    turn,
)
from tests.browser.slots_page import SlotsPage, machine
from tests.browser.table_page import DESKTOP, PHONE, SMALL_PHONE

NINE_IN_A_ROW = [{"combination": [str(fruit)] * 9, "amount": "1000000000.00"} for fruit in FRUITS]
MACHINES = [
    machine("example", **example_settings().written() | {"play_seconds": 0.4}),
    machine("generous", play_seconds=1.5),
    machine("interrupted", play_seconds=2),
    machine("even", prize="1.00"),
    machine("poor", takings="0.00"),
    machine("tight", mode="gain", limit="3.00"),
    machine("wide", cells=9, prizes=NINE_IN_A_ROW),
    machine("changing"),
    machine("plain"),
    machine("distant", play_seconds=1),
]


@pytest.fixture(scope="module")
def arcade(browser, new_casino):
    casino = new_casino()
    casino.import_floor(*MACHINES)
    casino.nicknames = (f"Guest{number}" for number in itertools.count())
    yield casino.start()
    casino.close_in_good_order()


@pytest.fixture
def at_machine(arcade, new_page):
    """Brings a new guest, by default with 98.00 in chips, to a machine."""

    def arrive(slug, device=DESKTOP, buys="100", tapped=False):
        guest = arcade.guest(next(arcade.nicknames), buys=buys)
        guest.get("/cashier/")  # takes the receipt, which the next page would show
        return SlotsPage(new_page(arcade, device), arcade, guest, slug, tapped)

    return arrive


def test_a_session_from_insert_to_collect(at_machine):
    slots = at_machine("example", PHONE, tapped=True)
    expect(slots.page.locator(".crown")).to_contain_text("Gain mode")
    expect(slots.page.locator(".crown")).to_contain_text("74.89%")
    expect(slots.play_button).to_be_disabled()
    slots.insert("5.00")
    expect(slots.chips).to_have_text("93.00")

    credit = Decimal("5.00")
    for _ in range(2):
        slots.play(slots.play_button.tap)
        record = slots.last_record()
        credit += Decimal(record["net"][0])
        assert [slots.fruits_on_the_line()] == record["plays"]
        assert record["seeds"] == [slots.wire.commands("play")[-1]["seed"]]
        expect(slots.credit).to_have_text(str(credit))
        expect(slots.announcements).to_contain_text(", ".join(record["plays"][0]))

    slots.button("Collect").tap()
    expect(slots.credit).to_have_text("0.00")
    slots.button("Insert 1.00").tap()
    expect(slots.credit).to_have_text("1.00")
    expect(slots.chips).to_have_text(str(92 + credit))
    assert len(slots.wire.commands("play")) == 2


def test_on_a_slow_network_a_tap_shows_at_once_acts_once_and_moves_no_button(at_machine):
    slots = at_machine("distant", UPRIGHT, tapped=True)
    expect(slots.button("Insert 5.00")).to_be_enabled()
    places = slots.places_of_buttons()
    for name, command, meanwhile, credit in [
        ("Insert 5.00", "insert", "Inserting 5.00…", "5.00"),
        ("Play 1.00", "play", "Sending your play…", "7.00"),
        ("Collect", "collect", "Collecting…", "0.00"),
    ]:
        button = slots.button(name)
        expect(button).to_be_enabled()
        slots.wire.lag()
        tap_blindly(slots.page, middle_of(button), times=2)
        assert slots.headline.text_content() == meanwhile
        assert button.get_attribute("aria-busy") == "true"
        slots.wire.wait_for(command)
        slots.wire.catch_up()
        expect(slots.credit).to_have_text(credit)
        expect(button).to_have_attribute("aria-busy", "false")
        assert len(slots.wire.commands(command)) == 1
        assert slots.places_of_buttons() == places
    expect(slots.chips).to_have_text("100.00")


def test_nothing_tells_a_win_before_the_reels_rest_and_then_everyone_sees_it(at_machine):
    slots, neighbour = at_machine("generous"), at_machine("generous")
    slots.insert("5.00")
    slots.play()
    unmoved = "100.00 | – | 93.00 | The reels are turning"
    assert slots.seen_in_spin() - {f"5.00 | {unmoved}"} == {f"4.00 | {unmoved}"}
    expect(slots.headline).to_have_text("You win 3.00")
    expect(slots.celebration).to_be_visible()
    expect(slots.credit).to_have_text("7.00")
    for page in (slots, neighbour):
        expect(page.takings).to_have_text("98.00")
        expect(page.feed).to_have_text([f"{slots.guest.details['nickname']}3.00"])
    expect(neighbour.credit).to_have_text("0.00")
    neighbour.feed.get_by_role("link").click()
    expect(neighbour.page.locator(".drawn")).to_contain_text("Paid 3.00")


def test_a_reload_in_mid_spin_gives_nothing_away_and_plays_once(at_machine):
    slots = at_machine("interrupted")
    slots.insert("5.00")
    slots.play_button.click()
    expect(slots.credit).not_to_have_text("5.00")
    slots.page.reload()
    expect(slots.credit).to_have_text("7.00")
    expect(slots.feed).to_have_count(1)
    assert slots.seen_in_spin() <= {"4.00 | … | – | 93.00 | The reels are turning"}


def test_a_prize_no_larger_than_the_price_is_not_celebrated(at_machine):
    slots = at_machine("even")
    slots.insert("1.00")
    slots.play(slots.page.locator(".lever").click)
    expect(slots.headline).to_have_text("1.00 comes back")
    expect(slots.celebration).to_have_count(0)


def test_a_withheld_prize_is_explained(at_machine):
    slots = at_machine("poor", UPRIGHT, tapped=True)
    expect(slots.page.get_by_text("withheld for now")).to_have_count(5)
    slots.insert("1.00")
    ambushes = Ambushes(slots.page, ".rail button, .lever")
    slots.play()
    expect(slots.headline).to_have_text("Prize of 3.00 withheld")
    expect(slots.explanation).to_contain_text("takings are too low")
    expect(slots.explanation).to_be_in_viewport(ratio=1)
    expect(slots.announcements).to_contain_text("takings are too low")
    expect(slots.credit).to_have_text("0.00")
    expect(slots.celebration.or_(slots.feed)).to_have_count(0)
    assert ambushes.found() == []
    slots.page.goto(f"/rounds/{slots.last_record()['round']}/")
    expect(slots.page.locator(".drawn")).to_contain_text("takings are too low")


def test_a_machine_that_can_never_pay_again_stops_says_why_and_gives_the_credit_back(at_machine):
    slots = at_machine("tight")
    slots.insert("5.00")
    slots.play_button.click()
    expect(slots.explanation).to_contain_text("takes no more plays")
    expect(slots.play_button).to_be_disabled()
    expect(slots.button("Insert 1.00")).to_be_disabled()
    slots.button("Collect").click()
    expect(slots.chips).to_have_text("100.00")
    slots.page.reload()
    expect(slots.headline).to_have_text("Out of service")


def test_a_guest_without_chips_buys_them_and_plays_by_keyboard_one_play_a_press(at_machine):
    slots = at_machine("plain", DESKTOP | {"reduced_motion": "reduce"}, buys=None, tapped=True)
    slots.button("Buy chips").press("Enter")
    slots.page.locator("dialog [name=amount]").fill("10")
    slots.page.keyboard.press("Enter")
    expect(slots.chips).to_have_text("9.80")
    slots.button("Insert all your chips").press("Enter")
    expect(slots.credit).to_have_text("9.80")

    slots.play_button.focus()
    slots.play(lambda: slots.page.keyboard.down("Enter"))
    expect(slots.play_button).to_be_focused()
    slots.page.keyboard.down("Enter")  # still held
    assert [slots.fruits_on_the_line()] == slots.last_record()["plays"]
    slots.button("Collect").press("Space")
    expect(slots.chips).to_have_text("11.80")
    assert len(slots.wire.commands("play")) == 1


@pytest.mark.parametrize("slug", ["example", "wide"])
def test_the_page_fits_a_small_phone_and_one_desktop_screen(at_machine, slug):
    slots = at_machine(slug, UPRIGHT)
    for device in (UPRIGHT, SIDEWAYS, DESKTOP):
        turn(slots.page, device)
        assert out_of_sight(slots.page, ".cabinet", ".lever", "[data-chips]", ".rail button") == []
        assert slots.page.locator(".prizes").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    slots.page.set_viewport_size(SMALL_PHONE["viewport"])
    for path in ("/", f"/tables/{slug}/rules/"):
        assert slots.page.goto(path).ok
        assert slots.overflow()[0] == 0


def test_the_page_follows_a_change_of_settings(at_machine, arcade):
    slots = at_machine("changing")
    expect(slots.page.locator(".crown")).to_contain_text("300.00%")
    arcade.import_floor({"slug": "changing", "mode": "conservative"})
    expect(slots.page.locator(".crown")).to_contain_text("Conservative mode")
    expect(slots.page.locator(".crown")).to_contain_text("240.00%")
