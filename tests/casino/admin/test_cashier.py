import pytest

from cashier.counter import buy_chips
from cashier.days import open_day
from cashier.earnings import earnings_on
from cashier.ledger import wallet_of
from cashier.models import CashierPolicy, Transfer, takings_of
from casino.actions.audit import audit
from games.models import Table
from tests.support.back_office import do, last_action, member_of
from tests.support.house import Worker, balance, guest, joined

ADD, TAKE = {"direction": 1}, {"direction": -1}


@pytest.fixture
def desk(house):
    yield member_of("cashier")
    assert audit().first_difference is None


def test_many_purses_change_together_or_not_at_all(desk):
    ana, bo = joined("Ana"), joined("Bo", buys="900")
    assert "Bo has only 100.00" in do(desk, "cashier/purse/adjust", ana, bo, amount="200", **TAKE)
    form = {"amount": "12,50", "key": "once", **ADD}
    assert do(desk, "cashier/purse/adjust", ana, bo, **form) == ""
    assert "nothing more moved" in do(desk, "cashier/purse/adjust", ana, bo, **form)
    assert (wallet_of(ana.pk).purse, wallet_of(bo.pk).purse) == (1_012_50, 112_50)
    assert last_action()[1:] == ({f"purse:{bo.pk}": "100.00"}, {f"purse:{bo.pk}": "112.50"})
    assert "1,012.50" in desk.get("/admin/cashier/purse/").text


def test_the_bank_keeps_what_the_open_rounds_need(desk):
    Worker("wheel").do(guest("Ana"), "bet", spot="17", stake="10")
    assert "999,642.00 at most" in do(desk, "cashier/transfer/capital", amount="999642.01", **TAKE)
    do(desk, "cashier/transfer/capital", amount="999642", **TAKE)
    assert balance() == 360_00
    assert "0.00 at most" in do(desk, "cashier/purse/correct", joined("Bo"), amount="1", **ADD)


def test_a_machines_takings_move_and_its_players_see_it(desk):
    orchard, machine = Table.objects.get(slug="orchard"), Worker("orchard")
    move = {"machine": orchard.pk, **TAKE}
    assert "only 200.00" in do(desk, "cashier/transfer/takings", amount="201", **move)
    do(desk, "cashier/transfer/takings", amount="50", **move)
    assert balance(takings_of(orchard.pk)) == 150_00
    assert machine.snapshot(guest("Ana"))["view"]["takings"] == "150.00"


def test_an_override_changes_the_rate_for_later_purchases_only(desk):
    ana = joined("Ana", buys="100")
    assert "below 100%" in do(desk, "cashier/transfer/rate", rate="100")
    do(desk, "cashier/transfer/rate", rate="3,5")
    assert buy_chips(ana, 100_00, "later") == 96_50
    assert [each.rate for each in Transfer.objects.filter(kind="purchase").order_by("pk")] == [
        200,
        350,
    ]
    assert last_action() == ("Overrode the rate", {"rate": "2.00"}, {"rate": "3.50"})


def test_a_correction_is_a_new_entry_with_its_reason_and_no_earnings(desk):
    ana = joined("Ana")
    do(desk, "cashier/purse/correct", ana, amount="5", why="Spilt drink", **ADD)
    assert (wallet_of(ana.pk).chips, balance(), earnings_on(open_day()).total) == (
        5_00,
        999_995_00,
        0,
    )
    assert "Spilt drink" in desk.get("/admin/cashier/transfer/", {"q": "ana"}).text


def test_a_manager_changes_the_cashiers_settings(staff):
    form = {"starting_purse": "500", "brent_factor": "0.03", "min_rate": "0.50", "max_rate": "5.00"}
    form |= {"default_rate": "2.00", "day_starts": "06:00", "why": "Tonight"}
    form |= {"purchase_limit": "0.00", "loss_limit": "0.00"}
    address = staff.get("/admin/cashier/cashierpolicy/").url
    assert "more than “Highest rate" in staff.post(address, form | {"min_rate": "6"}).text
    staff.post(address, form)
    assert (CashierPolicy.current().starting_purse, CashierPolicy.current().brent_factor) == (
        500_00,
        300,
    )
    assert last_action()[1:] == (
        {"starting_purse": "1000.00", "brent_factor": "0.025"},
        {"starting_purse": "500.00", "brent_factor": "0.03"},
    )
