from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.test import Client

from accounts.audit_trail import Attribution
from accounts.login import PASSWORD_BACKEND
from cashier.days import open_day
from casino.actions.closing import close_early, close_ended_days
from casino.actions.erasing import erase
from nights.house.board import Board
from nights.house.standings import shared_standings, standings
from nights.models import Hosting
from tests.support.back_office import do
from tests.support.house import Worker, guest

RED_POCKET = 1


@pytest.fixture
def spin(house, clock):
    """Plays a round in which red wins. Each bet is a guest, a spot and a stake."""
    table = Worker("european")

    def play(*bets, wait=True):
        seed = {"seed": table.seed_for_pocket(RED_POCKET)}
        for player, spot, stake in bets:
            table.do(player, "bet", spot=spot, stake=stake, **seed)
            seed = {}
        clock.move_to(table.row.deadline)
        table.tick()
        if wait:
            clock.move_to(table.row.deadline)
            table.tick()
        return table.row

    return play


def board():
    return [(each.place, each.nickname, each.net) for each in standings()]


def test_players_are_ranked_by_net_winnings_and_ties_share_a_place(spin):
    ana, bea, cai, _watcher = (guest(name) for name in ("Ana", "Bea", "Cai", "Dan"))
    spin((ana, "black", "5"), (bea, "red", "2"), (cai, "red", "3"))
    spin((bea, "red", "1"), (ana, "red", "1"))
    assert board() == [(1, "Bea", 3_00), (1, "Cai", 3_00), (3, "Ana", -4_00)]


def test_a_result_counts_only_once_it_has_been_shown(spin, clock):
    settled = spin((guest("Ana"), "red", "5"), wait=False)
    clock.move_to(settled.reveal_at - timedelta(milliseconds=1))
    assert board() == []
    clock.move_to(settled.reveal_at)
    assert board() == [(1, "Ana", 5_00)]


def test_a_night_outlasts_its_business_day_and_ends_only_with_play_after_a_lull(spin, clock):
    ana, first_day = guest("Ana"), open_day()
    for _ in range(3):  # at nine, two and seven
        spin((ana, "red", "1"))
        clock.shift(timedelta(hours=5))
    close_ended_days()
    assert open_day() > first_day
    assert close_early(open_day(), Attribution(None, "Done"))
    clock.shift(timedelta(days=3))
    assert board() == [(1, "Ana", 3_00)]
    spin((guest("Bea"), "red", "2"))
    assert board() == [(1, "Bea", 2_00)]


def test_staff_can_clear_the_standings(spin, staff):
    ana = guest("Ana")
    spin((ana, "red", "9"))
    assert do(staff, "casino/night/clear_standings") == ""
    assert board() == []
    spin((ana, "red", "1"))
    assert board() == [(1, "Ana", 1_00)]


def test_an_upgrade_keeps_the_standings_cleared(spin, staff):
    ana = guest("Ana")
    spin((ana, "red", "9"))
    do(staff, "casino/night/clear_standings")
    spin((ana, "red", "1"))
    Hosting.objects.update(last_cleared=0)
    migration = import_module("casino.migrations.0005_night_last_cleared")
    then = MigrationLoader(connection).project_state(("casino", "0005_night_last_cleared"))
    then.alter_model_options("casino", "night", {"db_table": Hosting._meta.db_table})
    migration.find_the_last_cleared(then.apps, SimpleNamespace(connection=connection))
    assert board() == [(1, "Ana", 1_00)]


def test_an_erased_player_leaves_the_standings(spin):
    ana, bea = guest("Ana"), guest("Bea")
    spin((ana, "red", "9"), (bea, "red", "1"))
    with transaction.atomic():
        erase(ana.player, Attribution(None, "Asked"))
    assert board() == [(1, "Bea", 1_00)]


def test_a_guest_outside_the_leaders_sees_their_own_place(spin):
    guests, client = [guest(f"Guest{number}") for number in range(1, 13)], Client()
    spin(*((each, "black", str(stake)) for stake, each in enumerate(guests, 1)))
    client.force_login(guests[-1].player.user, PASSWORD_BACKEND)
    page = client.get("/standings/").text
    assert "Your place is 12 of 12, with −12.00." in page
    assert ("Guest10" in page, "Guest11" in page) == (True, False)


def test_the_shared_board_is_worked_out_once_and_changes_at_the_reveal(spin, clock, monkeypatch):
    reckonings = []

    def counted():
        reckonings.append(standings())
        return reckonings[-1]

    ana = guest("Ana")
    settled = spin((ana, "red", "5"), wait=False)
    monkeypatch.setattr("nights.house.standings.standings", counted)
    assert "Ana" not in Client().get("/standings/").text
    reckonings.clear()
    clock.move_to(settled.reveal_at)
    assert all("+5.00" in Client().get("/standings/").text for _viewer in range(5))
    assert Board.current().seen_by(ana.player.pk)["own"] == "Your place is 1 of 1, with +5.00."
    assert len(reckonings) == 1


def test_the_shared_board_follows_staff(spin, staff):
    ana, bea = guest("Ana"), guest("Bea")
    spin((ana, "red", "9"), (bea, "red", "1"))
    assert len(shared_standings()) == 2
    do(staff, "accounts/player/erase_player", bea.player)
    assert [each.nickname for each in shared_standings()] == ["Ana"]
    do(staff, "casino/night/clear_standings")
    assert shared_standings() == []
