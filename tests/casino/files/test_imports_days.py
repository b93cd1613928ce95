"""Importing Brent prices and earlier days' earnings."""

from datetime import date, timedelta

import pytest

from accounts.audit_trail import Attribution
from accounts.models import StaffAction
from cashier.commission import rate_on
from cashier.days import open_day
from cashier.models import ClosedDay
from casino.config.environment import data_dir
from casino.files.earnings import EarningsProposal
from core.refusals import Refusal
from tests.support.files import exported, imported, sample, workbook
from tests.support.house import joined

pytestmark = pytest.mark.usefixtures("house")

PRICES = "date,price\n2026-06-09,79.00\n2026-06-12,80.25\n2026-06-15,81.50\n"
HEADER = "date,commissions,bets,total\n"
EARNINGS = HEADER + "2026-06-12,12.50,-1340.25,-1327.75\n2026-06-13,1020.00,15.10,1035.10\n"


class TestBrent:
    @pytest.mark.parametrize(
        "content",
        [
            PRICES,
            sample("brent/eia-daily.csv"),
            sample("brent/fred.csv"),
            sample("brent/fred-newer.csv"),
            "Preu ($);Data\n79;9/6/26\n80,25;12/6/26\n81,5;15/6/26",
            "2026-06-09 79\n2026-06-12 80,25\n2026-06-15 81,50",
            "Date,WTI price,Brent\n2026-06-09,1,79\n2026-06-12,1,80.249999\n2026-06-15,1,81.5",
        ],
    )
    def test_the_same_prices_however_they_are_saved(self, content):
        imported("brent", content)
        assert exported("brent") == PRICES
        assert imported("brent", content).out == "Nothing to change: 3 already on file.\n"

    @pytest.mark.parametrize(
        ("content", "cause"),
        [
            (sample("brent/eia-monthly.csv"), "Line 5: These are not daily prices"),
            ("DATE,MCOILBRENTEU\n2026-06-01,80", "Line 1: These are not daily prices"),
            ("Day,WTI Spot Price\n2026-06-01,80", "Line 1: These are not Brent prices in dollars"),
            ("Fecha;Precio (€)\n2026-06-01;80", "Line 1: These are not Brent prices in dollars"),
            (
                "Day,Brent % change\n2026-06-01,1.2",
                "Line 1: The column “Brent % change” holds perc",
            ),
            ("Fecha;Precio (variación)\n2026-06-01;1", "Line 1: The column “Precio (variación)”"),
            ("Day,Brent (2015=100)\n2026-06-01,150", "Line 1: The column “Brent (2015=100)” holds"),
            ("DATE,DCOILWTICO\n2026-06-01,80", "Line 1: The header has no column for “price”"),
            (PRICES + "2026-06-16,80,25", "Line 5: It has more cells"),
            (PRICES + "2026-06-16,8025", "Line 5: “8025” is no price"),
            (PRICES + "2026-06-16,0", "Line 5: “0” is no price"),
            (PRICES + "2026-06-12,80.26", "Line 5: 2026-06-12 is also on line 3"),
        ],
    )
    def test_a_mistake_is_named_and_nothing_is_imported(self, content, cause):
        assert imported("brent", content).err.startswith(cause)
        assert exported("brent") == "date,price\n"

    @pytest.mark.parametrize(("order", "day"), [("dmy", "2026-02-01"), ("mdy", "2026-01-02")])
    def test_an_unclear_date_needs_its_order(self, order, day):
        assert imported("brent", "01/02/2026,80").status == 1
        imported("brent", "01/02/2026,80", "--dates", order)
        assert exported("brent") == f"date,price\n{day},80.00\n"

    def test_a_corrected_price_replaces_the_old_but_not_a_frozen_rate(self):
        imported("brent", "2026-07-09,120")
        joined("Ana", buys="10")
        assert imported("brent", "2026-07-09,160").out == "Added 0, changed 1; 0 already on file.\n"
        assert [rate_on(date(2026, 7, day)).rate for day in (10, 11)] == [3_00, 4_00]
        assert StaffAction.objects.latest("pk").after == {"count": 1, "changed": 1}


class TestEarnings:
    @pytest.mark.parametrize(
        "content",
        [
            EARNINGS,
            "Fecha;Comisiones;Ganancias por apuestas\n12/06/2026;12,50 €;-1.340,25 €\n"
            "13/06/2026;1.020;15,1\nTOTAL;1.032,50;-1.325,15",
            workbook(
                ["Dia", "Comissions", "Apostes", "Total"],
                [date(2026, 6, 12), 12.5, -1340.25, -1327.75],
                [date(2026, 6, 13), 1020, 15.1, 1035.1000000000001],
            ),
        ],
        ids=["export", "spanish", "catalan workbook"],
    )
    def test_earlier_days_become_history_and_move_no_chips(self, content):
        ledger, today = exported("ledger"), open_day()
        imported("earnings", content)
        assert (data_dir() / "earnings.csv").read_text() == exported("earnings") == EARNINGS
        assert ClosedDay.objects.filter(is_imported=True).count() == 2
        assert (exported("ledger"), open_day()) == (ledger, today)
        assert StaffAction.objects.get().after["count"] == 2
        assert imported("earnings", content).out == "Nothing to change: 2 already on file.\n"

    @pytest.mark.parametrize(
        ("row", "cause"),
        [
            ("2026-07-10,1,1,2", "The business day 2026-07-10 is open or still to come."),
            ("2027-01-01,1,1,2", "The business day 2027-01-01 is open or still to come."),
            ("2026-06-14,1,1,3", "The total is “3”, but commissions and bets add up to 2.00."),
            ("2026-06-14,-1,1,0", "Commissions cannot be negative."),
            ("2026-06-14,1.005,1,", "“1.005” has more than two decimals."),
            ("2026-06-14,1,,1", "An amount is missing."),
        ],
    )
    def test_a_mistake_is_named_and_nothing_is_imported(self, row, cause):
        assert imported("earnings", EARNINGS + row).err.startswith(f"Line 4: {cause}")
        assert exported("earnings") == HEADER

    def test_a_day_that_ended_here_may_be_repeated_but_not_contradicted(self, clock):
        joined("Ana", buys="100")
        clock.shift(timedelta(days=1))
        refused = imported("earnings", HEADER + "2026-07-10,3.00,0.00,3.00")
        assert refused.err.startswith("Line 2: 2026-07-10 is closed here with commissions of 2.00")
        assert imported("earnings", HEADER + "2026-07-10,2,0,2").out.startswith("Nothing to change")
        assert not ClosedDay.objects.get().is_imported

    def test_a_day_imported_while_the_file_was_read_is_not_contradicted(self):
        proposal = EarningsProposal(EARNINGS.encode())
        imported("earnings", HEADER + "2026-06-12,1,1,2")
        with pytest.raises(Refusal, match="never changes"):
            proposal.carry_out(Attribution(None, ""))
        assert ClosedDay.objects.count() == 1
