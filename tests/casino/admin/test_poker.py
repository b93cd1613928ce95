"""Hold'em in the back office, the report and floor files."""

import json
import tomllib
from io import BytesIO

import pytest
from django.utils.html import strip_tags
from openpyxl import load_workbook

from cashier.days import open_day
from casino.actions.audit import audit
from casino.report.downloads import as_csv, as_xlsx
from casino.report.figures import report_on
from casino.report.period import Period
from games.models import Table
from games.story import story_of
from tests.support.back_office import do
from tests.support.commands import run
from tests.support.files import exported, imported
from tests.support.forms import form_on, opened
from tests.support.holdem import PokerTable

pytestmark = pytest.mark.usefixtures("house")

BAD_SETTINGS = [
    ({"small_blind": "2.00"}, "small_blind is more than big_blind", "“Small blind” is more than"),
    ({"min_buy_in": "300"}, "min_buy_in is more than max_buy_in", "“Smallest buy-in” is more"),
    ({"big_blind": "0"}, "big_blind", "“Big blind”"),
    ({"seats": 10}, "seats", "“Seats”"),
    ({"seats": 1}, "seats", "“Seats”"),
]


@pytest.mark.parametrize(("bad", "in_a_file", "in_the_form"), BAD_SETTINGS)
def test_bad_settings_are_refused_by_name(staff, bad, in_a_file, in_the_form):
    before, table = exported("floor"), Table.objects.get(slug="card-room")
    ((name, value),) = bad.items()
    refused = imported("floor", f'[[tables]]\nslug = "card-room"\n{name} = {json.dumps(value)}')
    assert in_a_file in refused.err
    form = opened(staff, f"/admin/games/table/{table.pk}/change/")
    assert in_the_form in form.send(why="Test", **bad).text
    assert exported("floor") == before


def test_a_big_blind_above_the_smallest_buy_in_is_pointed_out_before_it_is_saved(staff):
    table = Table.objects.get(slug="card-room")
    form = opened(staff, f"/admin/games/table/{table.pk}/change/")
    preview = form.send(why="Test", big_blind="25.00")
    assert "The big blind is more than the smallest buy-in." in preview.text
    assert Table.objects.get(pk=table.pk).settings["big_blind"] == "1.00"
    form_on(preview).send()
    assert Table.objects.get(pk=table.pk).settings["big_blind"] == "25.00"


def test_a_floor_file_adds_a_table_and_gives_it_back():
    text = '[[tables]]\nslug = "duel"\nname = "Duel"\ngame = "holdem"\nseats = 2\nbig_blind = 2.25'
    imported("floor", text, "--dry-run")
    assert not Table.objects.filter(slug="duel").exists()
    imported("floor", text)
    written = tomllib.loads(exported("floor"))["tables"][-1]
    assert (written["seats"], written["small_blind"], written["big_blind"]) == (2, "0.50", "2.25")


def test_a_hands_story_follows_each_stack_and_keeps_its_secrets(staff, clock):
    table = PokerTable("50", "40", "30")
    ana, ben, cai = table.players
    table.deal()
    hand, row = table.hand, table.row
    table.act("raise 3")
    table.do(cai, "sit_out"), table.do(cai, "sit_in"), table.do(ana, "leave")
    table.act("fold")
    table.run_out_the_clock(clock)
    row.refresh_from_db()
    story = [line[1:] for line in story_of(row)]
    assert {
        ("Ben", "Was dealt in at seat 2, with 40.00", None, None),
        ("Cai", "Sent a seed", None, None),
        ("Table", "Cai posted the small blind, 0.50", 30_00, 29_50),
        ("Table", "Ana posted the big blind, 1.00", 50_00, 49_00),
        ("Ben", "Chose “raise”, to 3.00", 40_00, 37_00),
        ("Cai", "Asked to sit out", None, None),
        ("Ana", "Counted as away, with shorter turns", None, None),
        ("Table", "Gave Ben back 2.00, unmatched", 37_00, 39_00),
    } <= set(story)
    bens = [line.after for line in story_of(row, ben.player.pk) if line.after]
    assert bens == [37_00, 39_00, 41_50]
    page = staff.get(f"/admin/games/round/{row.pk}/change/").text
    assert row.secret not in page
    hidden = {str(card) for at in range(3) for card in hand.hole(at)}
    assert hidden.isdisjoint(strip_tags(page).split())


def test_the_ledger_and_a_players_money_name_a_stack(staff):
    (ana,) = PokerTable("50").players
    assert "Brought to Poker" in staff.get("/admin/cashier/transfer/").text
    assert "Poker: 50.00" in staff.get(f"/admin/cashier/purse/{ana.player.pk}/change/").text


def test_the_report_has_poker_apart_from_the_houses_bets(staff, clock):
    table = PokerTable("50", "50")
    table.deal()
    table.act("raise 10", "call", "raise 5", "fold")
    table.run_out_the_clock(clock)
    table.deal()
    Table.objects.filter(slug="poker").update(fault="ValueError")
    assert do(staff, "games/round/void", table.row) == ""

    written = json.loads(run("report", "--json").out)
    assert (written["bets"], written["rounds"], written["tables"]) == ("0.00", 0, [])
    figures = {"hands": 1, "moved": "20.00", "voided": 1, "refunded": "1.50"}
    assert written["poker"] == [{"game": "holdem", "table": "poker", "name": "Poker", **figures}]
    assert written["books"]["reconcile"]
    assert "Poker 1 20.00 1 1.50" in " ".join(run("report").out.split())
    report = report_on(Period.ending(open_day()))
    assert "Poker,1,20.00,1,1.50" in as_csv(report).decode()
    assert [*load_workbook(BytesIO(as_xlsx(report)))["Poker"].values][1] == ("Poker", 1, 20, 1, 1.5)
    page = staff.get("/reports/earnings/").text
    assert "Chips moved" in page
    assert "No play" not in page
    assert audit().first_difference is None
