from datetime import timedelta

from django.db import connection
from django.db.models import F

from cashier.models import Account, ClosedDay, DaySheet, HourTally, Transfer
from casino.actions.closing import Asked, close_ended_days
from games.models import Move, Round, TableTally
from games.roulette.rules import Rules
from tests.support.commands import run
from tests.support.house import Worker, guest


class TestAudit:
    def tamper(self, rows, **changes):
        table = rows.model._meta.db_table
        with connection.cursor() as cursor:
            on = f"ON {table}" if connection.vendor == "postgresql" else ""
            cursor.execute(f"DROP TRIGGER IF EXISTS {table}_no_update {on}")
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

    def test_a_log_that_breaks_the_game_is_found(self, evening):
        move = Move.objects.filter(round="european-1")
        assert "european-1: Its moves cannot be replayed" in self.tamper(move, body={})

    def test_a_wrong_payout_is_found(self, house, monkeypatch):
        ana, table = guest("Ana"), Worker("wheel")
        with monkeypatch.context() as patch:
            patch.setattr(Rules, "net", lambda rules, spot, stake, pocket: 2 * stake)
            table.do(ana, "bet", spot="red", stake="1"), table.do(ana, "ready")
        assert "FAILED wheel-1: net 1" in run("audit").out

    def close(self, clock):
        clock.shift(timedelta(days=2))
        assert len(close_ended_days(Asked.BY_STAFF)) == 2
        assert run("audit").status == 0

    def test_an_altered_closed_day_is_found(self, evening, clock):
        self.close(clock)
        found = self.tamper(ClosedDay.objects.filter(date="2026-07-10"), bets=0)
        assert "2026-07-10 has bets of 0.00, but the ledger makes it -26.00" in found

    def test_an_altered_closing_balance_is_found(self, evening, clock):
        self.close(clock)
        found = self.tamper(DaySheet.objects.filter(day="2026-07-11"), at_stake=0)
        assert "2026-07-11 has at_stake of 0.00, but the ledger makes it 5.00" in found

    def test_an_altered_tally_of_an_hour_is_found(self, evening):
        assert "has commissions of 0.01" in self.tamper(HourTally.objects.all(), commissions=1)

    def test_an_altered_tally_of_a_table_is_found(self, evening):
        assert "totals for wheel" in self.tamper(TableTally.objects.all(), rounds=2)
