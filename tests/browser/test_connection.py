"""Whatever happens to the connection, the page comes back to the right state."""

from playwright.sync_api import expect

from tests.browser.table_page import TablePage

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"


def expect_one_bet_on_17(table):
    table.expect_bets({"17": "1"})
    expect(table.chips).to_have_text("97.00")
    assert len(table.guest.at_table(table.slug).snapshot["you"]["bets"]) == 1


def test_a_reload_and_a_second_tab_show_the_same_bets(at_table):
    first = at_table()
    first.bet("17", "red")
    first.page.reload()
    first.expect_bets({"17": "1", "red": "1"})

    second = TablePage(first.page.context.new_page(), first.slug).open()
    second.press("Undo")
    expect_one_bet_on_17(first)


def test_a_bet_whose_answer_was_lost_counts_once(at_table):
    table = at_table(tapped=True)
    table.wire.loses_heard = lambda message: True
    table.bet("17")
    expect(table.stack("17")).to_contain_class("pending")
    table.wire.wait_for("ack")

    table.wire.mend()
    table.wire.cut()
    expect(table.announcements).to_contain_text("Bet accepted")
    expect_one_bet_on_17(table)
    first, again = table.wire.commands("bet")
    assert first == again


def test_a_bet_that_never_left_is_sent_after_a_reload(at_table):
    table = at_table(tapped=True)
    table.wire.go_silent()
    table.bet("17")
    table.wire.wait_for("bet")
    table.wire.mend()
    table.page.reload()
    expect_one_bet_on_17(table)


def test_a_phone_that_wakes_on_a_dead_socket_says_so_and_reconnects(at_table):
    table = at_table(tapped=True)
    table.wire.go_silent()
    table.bet("17")
    table.page.evaluate(WAKE)
    expect(table.headline).to_have_text("You are offline")

    # The new socket's snapshot is lost as well.
    table.wire.wait_for("snapshot", count=2)
    table.wire.mend()
    table.page.evaluate(WAKE)
    expect_one_bet_on_17(table)


def test_a_late_bet_is_not_moved_to_the_next_round(at_table):
    table = at_table(tapped=True)
    table.wire.go_silent()
    table.bet("17")
    table.wire.wait_for("bet")
    elsewhere = table.guest.at_table(table.slug)
    elsewhere.do("bet", spot="red", stake="1.00")
    elsewhere.do("ready")
    elsewhere.next("opened")

    table.wire.mend()
    table.wire.cut()
    expect(table.notice).to_have_text("No more bets.")
    table.expect_bets({})


def test_a_bet_that_met_an_unavailable_server_is_sent_again(at_table):
    table = at_table(tapped=True)
    table.wire.go_silent()
    table.bet("17")
    bet = table.wire.wait_for("bet")
    table.wire.mend()
    table.wire.tell_page("refused", id=bet["id"], error="unavailable", message="Try again.")
    expect_one_bet_on_17(table)


def test_a_missed_event_brings_a_new_snapshot(at_table):
    table = at_table(tapped=True)
    table.wire.loses_heard = lambda message: message["type"] == "settled"
    table.bet("17")
    table.press("Ready")
    expect(table.recent).to_have_count(1)
    assert len(table.wire.commands("sync")) in {1, 2}  # a pong in between has it ask again


def test_a_voided_round_clears_the_layout_and_says_why(at_table):
    table = at_table(tapped=True)
    table.bet("17")
    expect(table.chips).to_have_text("97.00")
    why, now = "The wheel is being polished.", table.wire.wait_for("snapshot")["now"]
    table.wire.announce("voided", round=f"{table.slug}-1", reason=why, now=now)
    told = table.page.locator(".missed a")
    expect(told).to_have_text(f"Called off: 1.00 came back {why}")
    table.expect_bets({})


def test_a_socket_that_slept_through_a_ping_is_replaced_without_being_asked(at_table):
    table = at_table(tapped=True)
    table.wire.go_silent()
    table.guest.at_table(table.slug).do("bet", spot="17", stake="1.00")
    table.wire.wait_for("you")
    table.wire.mend()
    sockets_opened = table.page.evaluate(f"""() => {{
      const [now, opened] = [Date.now, []];
      const construct = (Socket, [url]) => (opened.push(url), new Socket(url));
      window.WebSocket = new Proxy(WebSocket, {{ construct }});
      Date.now = () => now() + 60_000;
      {WAKE};
      return opened;
    }}""")
    assert sum(table.slug in url for url in sockets_opened) == 1
    expect_one_bet_on_17(table)


def test_other_pages_say_when_they_are_offline(house, new_page):
    page = new_page(house)
    page.goto("/login/")
    page.context.set_offline(True)
    expect(page.get_by_text("You are offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("You are offline")).to_be_hidden()
