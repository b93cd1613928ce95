import json
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F

from accounts.login import PASSWORD_BACKEND
from cashier.models import Account, Transfer
from games.models import Move, Round
from games.roulette.rules import Rules
from tests.support.commands import run
from tests.support.house import Worker, guest, joined


@pytest.fixture
def evening(house):
    """Commissions of 3.00. The house pays 36.00 and wins 10.00, and 5.00 is still in play."""
    ana, bo, table = guest("Ana", buys="100"), guest("Bo", buys="50"), Worker("wheel")
    table.do(ana, "bet", spot="17", stake="1", seed=table.seed_for_pocket(17))
    table.do(bo, "bet", spot="red", stake="10")
    table.do(ana, "ready"), table.do(bo, "ready")
    Worker("european").do(bo, "bet", spot="red", stake="5")


def test_the_command_gives_the_open_day(evening):
    assert (
        json.loads(run("report", "--json").out).items()
        >= {
            "date": "2026-07-10", "closed": False, "rate": "2.00",
            "commissions": "3.00", "bets": "-26.00", "total": "-23.00",
        }.items()
    )
    assert re.search(r"Total +-23.00", run("report").out)


def test_a_past_day_keeps_its_figures(evening, clock):
    clock.shift(timedelta(days=1))
    assert json.loads(run("report", "--json").out)["total"] == "0.00"
    past = json.loads(run("report", "--json", "--date", "2026-07-10").out)
    assert (past["closed"], past["total"]) == (True, "-23.00")


@pytest.mark.parametrize(("date", "cause"), [("10/7", "not a date"), ("2026-07-11", "not begun")])
def test_a_wrong_date_is_named(staff, date, cause):
    assert cause in run("report", "--date", date).err
    assert cause in staff.get("/reports/earnings/", {"date": date}).text


def test_the_page_shows_the_day_to_staff_alone(evening, staff, client):
    page = staff.get("/reports/earnings/").text
    figures = dict(re.findall(r'data-figure="(\w+)"[^>]*>([^<]+)', page))
    assert figures == {"commissions": "3.00", "bets": "−26.00", "total": "−23.00"}
    assert "2026-07-10" in page
    assert client.get("/reports/earnings/").status_code == 302
    client.force_login(joined("Cy").user, PASSWORD_BACKEND)
    assert client.get("/reports/earnings/").status_code == 302


class TestAudit:
    def tamper(self, rows, **changes):
        table = rows.model._meta.db_table
        with connection.cursor() as cursor:
            cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_update")
        assert rows.update(**changes)
        done = run("audit")
        assert done.status == 1
        return done.out

    def test_honest_books_pass(self, evening):
        assert run("audit")[:1] == (0,)

    def test_an_altered_balance_is_found(self, evening):
        found = self.tamper(Account.objects.filter(name="bank"), balance=F("balance") + 1)
        assert "bank is 999977.01, but the ledger makes it 999977.00" in found

    def test_an_altered_transfer_is_found(self, evening):
        assert "wheel-1:player" in self.tamper(Transfer.objects.filter(kind="payout"), amount=1)

    def test_an_altered_record_is_found(self, evening):
        record = Round.objects.get(pk="wheel-1").record | {"pocket": "18"}
        assert "wheel-1: pocket" in self.tamper(Round.objects.filter(pk="wheel-1"), record=record)

    def test_an_altered_bet_is_found(self, evening):
        move = Move.objects.filter(round="european-1")
        assert "european-1" in self.tamper(move, body=move.get().body | {"stake": "6.00"})

    def test_a_wrong_payout_is_found(self, house, monkeypatch):
        ana, table = guest("Ana"), Worker("wheel")
        with monkeypatch.context() as patch:
            patch.setattr(Rules, "net", lambda rules, spot, stake, pocket: 2 * stake)
            table.do(ana, "bet", spot="red", stake="1"), table.do(ana, "ready")
        assert "FAILED wheel-1: net 1" in run("audit").out
