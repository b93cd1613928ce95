"""When the casino is in trouble, the page says so, and no chip is lost."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import PHONE, TablePage
from tests.support.server import roulette

HALT = "from games.live.writer.halting import halt; halt({}, ZeroDivisionError())"


@pytest.fixture
def table(casino, page_of):
    casino.import_floor(roulette("own"), commands_per_second=1)
    guest = casino.start().guest("Ana", buys="100")
    guest.get("/cashier/")
    return TablePage(page_of(casino, guest, PHONE), "own", guest).open()


@pytest.mark.own_database
def test_a_held_up_casino_a_halted_table_and_too_much_haste(casino, table, page_of):
    with closing(sqlite3.connect(casino.folder / "data" / "casino.sqlite3", timeout=20)) as other:
        other.execute("BEGIN IMMEDIATE")
        table.bet("17")
        expect(table.page.get_by_text("The casino is held up")).to_be_visible()
        expect(table.stack("17")).to_contain_class("pending")
    table.expect_bets({"17": "1"})
    expect(table.headline).not_to_have_text("One moment")

    [(table_id,)] = casino.sql("SELECT id FROM games_table WHERE slug = 'own'")
    shell = ["-m", "django", "shell", "--settings=casino.settings", "-c", HALT.format(table_id)]
    subprocess.run([sys.executable, *shell], env=casino.env, check=True)
    expect(table.headline).to_have_text("Table halted")
    office = page_of(casino, casino.staff())
    office.goto("/admin/")
    office.get_by_role("link", name="Resume it").click()
    office.get_by_role("button", name="Resume the halted table").click()
    table.expect_bets({"17": "1"})

    other = table.guest.at_table("own")
    while other.ask("sit")["type"] == "ack":  # uses up her allowance
        pass
    table.bet("20", "23")
    table.expect_bets({"17": "1", "20": "1", "23": "1"})
    expect(table.chips).to_have_text("95.00")


def test_nothing_overtakes_a_command_that_was_turned_back(at_table):
    sent = at_table().page.evaluate("""async () => {
      const { Outbox } = await import("/static/games/js/outbox.js");
      const sent = [];
      await new Promise((done) => {
        const outbox = new Outbox({ recall: () => [], keep() {} }, (command) => {
          sent.push(command);
          if (command.type === "ready") done();
        });
        outbox.post({ type: "sit" });
        outbox.post({ type: "bet" });
        outbox.answer({ type: "refused", id: sent[1].id, error: "unavailable" });
        outbox.post({ type: "ready" });
      });
      return sent.map(({ type }) => type);
    }""")
    assert sent == ["sit", "bet", "bet", "ready"]
