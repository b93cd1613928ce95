"""The buttons, the racetrack, and what the page says."""

from playwright.sync_api import expect

from tests.browser.table_page import PHONE
from tests.support.server import roulette


def test_undo_takes_back_the_last_chip_and_clear_takes_all(at_table):
    table = at_table()
    table.bet("17", "17", "red")
    table.press("Undo")
    table.expect_bets({"17": "2"})
    expect(table.chips).to_have_text("96.00")

    table.press("Clear")
    table.expect_bets({})
    expect(table.chips).to_have_text("98.00")


def test_double_doubles_every_spot_and_is_undone_as_one(at_table):
    table = at_table()
    table.bet("17", "17")
    table.bet("odd", chip="0.10")
    table.press("Double")
    table.expect_bets({"17": "4", "odd": "0.20"})
    table.press("Undo")
    table.expect_bets({"17": "2", "odd": "0.10"})


def test_repeat_plays_the_last_round_again_even_after_a_reload(at_table):
    table = at_table()
    table.bet("17-20", "column-1", chip="5.00")
    table.press("Ready")
    expect(table.recent).to_have_count(1)
    assert len(table.record_of(1)["seeds"]) == 1

    table.page.reload()
    table.press("Repeat")
    table.expect_bets({"17-20": "5", "column-1": "5"})


def test_a_call_bet_is_one_command(at_table):
    table = at_table("french", tapped=True)
    table.press("Voisins, 9 chips")
    splits = dict.fromkeys(["4-7", "12-15", "18-21", "19-22", "32-35"], "1")
    table.expect_bets({"0-2-3": "2", "25-26-28-29": "2", **splits})
    assert len(table.wire.commands("bet")) == 1


def test_a_phone_plays_neighbours_on_the_racetrack(at_table):
    table = at_table(device=PHONE)
    table.press("Racetrack")
    table.page.get_by_label("Neighbours each side").select_option("1")
    table.press("0 and neighbours")
    table.expect_bets({"26": "1", "0": "1", "32": "1"})
    expect(table.stack("0")).to_be_visible()


def test_a_refused_bet_leaves_the_layout_with_its_reason(at_table):
    table = at_table()
    table.bet("17", chip="100.00")
    expect(table.notice).to_have_text("That takes 100.00 in chips, and you have 98.00.")
    table.expect_bets({})


def test_a_player_sits_and_leaves_and_a_first_bet_takes_a_seat_and_starts_the_clock(at_table):
    table = at_table()
    expect(table.button("Ready")).to_be_disabled()
    table.press("Sit down")
    expect(table.page.locator(".seat")).to_contain_text("(you)")
    table.press("Leave the seat")
    expect(table.page.locator(".seats")).to_have_text("Nobody is seated yet.")

    countdown = table.page.get_by_role("timer")
    expect(countdown).to_have_text("")
    table.bet("17")
    expect(table.page.locator(".seat")).to_contain_text("(you)")
    expect(countdown).to_contain_text("59")  # of 600 seconds


def test_the_page_follows_a_change_of_rules_and_a_closing(at_table, house):
    table = at_table()
    house.import_floor(roulette(table.slug, rules="american", min_stake="2.00", max_stake="50.00"))
    expect(table.spot("00")).to_be_attached()
    expect(table.page.locator(".tray label")).to_have_text(["2", "5", "25"])

    house.import_floor(roulette(table.slug, rules="american", open=False))
    expect(table.headline).to_have_text("Table closed")


def test_a_player_who_has_left_the_casino_is_shown_to_the_lobby(at_table):
    table = at_table()
    table.guest.post("/leave/")
    expect(table.page.get_by_role("heading", name="Thank you for coming")).to_be_visible()
