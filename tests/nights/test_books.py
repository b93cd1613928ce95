import pytest
from django.db.models import F
from django.utils import timezone

from cashier.days import open_day
from cashier.earnings import earned_by_the_ledger, earnings_on
from cashier.holdings import holdings_after
from cashier.ledger import Crossing, open_ledger
from cashier.limits import set_limit, used_today
from cashier.models import BANK, Account, Transfer, chips_of, in_books_of
from casino.actions.audit import audit
from casino.report.period import Period
from casino.report.play import games_in
from casino.setup.floor import export_floor
from core.refusals import Refusal
from games.access import may_use
from games.balance import balance_of
from games.models import NightGuest, Table
from games.tables import show_out
from nights.house.standings import standings
from nights.planning.tables import apply_night_table
from tests.support.house import Worker, balance, guest, set_floor
from tests.support.nights import arrived, ended, opened, planned, spin

pytestmark = pytest.mark.usefixtures("house")


def test_a_nights_play_leaves_the_houses_books_as_they_were(clock):
    ana = guest("Ana")
    set_limit(ana.player.pk, "losses", 1_00)
    before = holdings_after(open_day()), export_floor()
    night = opened()
    at_night, wheel = arrived(night, account=ana.player), Worker("spring-roulette")
    spin(wheel, clock, 2, (at_night, "red", "100"), (arrived(night, "Marta"), "2", "1"))
    Worker("spring-fruit").do(at_night, "insert", amount="30")

    assert (ana.chips, at_night.chips) == (98_00, 370_00)
    assert (balance_of(ana.player.pk).credit, balance_of(ana.player.pk, night.pk).credit) == (
        0,
        30_00,
    )
    assert (holdings_after(open_day()), export_floor()) == before
    assert earnings_on(open_day()).bets == earned_by_the_ledger(open_day()).bets == 0
    assert used_today(ana.player.pk, 0)["losses"] == 0
    assert games_in(Period(open_day(), open_day())) == standings() == []
    assert wheel.snapshot(at_night)["you"]["visit"]["net"] == "-100.00"
    assert Worker("wheel").snapshot(ana)["you"]["visit"]["net"] == "0.00"
    assert set_floor(bank_capital="5000.00").house  # no bet has been taken by the house
    assert audit().first_difference is None


def test_only_a_tables_limits_refuse_a_bet():
    most = "1000000000.00"
    table = {"slug": "high", "name": "High", "game": "roulette", "rules": "european"}
    night = opened(tables=[table | {"min_stake": "1", "max_stake": most}], starting_chips=10**11)
    wheel = Worker("spring-high")
    for number in range(3):
        wheel.do(arrived(night, f"Guest {number}"), "bet", spot="17", stake=most)


def test_leaving_brings_a_guests_credit_back_to_the_nights_chips():
    marta = arrived(opened(), "Marta")
    Worker("spring-fruit").do(marta, "insert", amount="30")
    show_out([marta.player.pk])
    assert (marta.chips, balance(chips_of(marta.player.pk))) == (500_00, 0)


def test_each_plays_only_on_their_own_floor():
    ana, past = guest("Ana").player, opened("winter")
    eva = arrived(past, "Eva").player
    ended(past)
    marta = arrived(opened(), "Marta").player
    eva.refresh_from_db()
    tables = Table.objects.filter(slug__in=["wheel", "winter-roulette", "spring-roulette"])
    assert {
        (player.nickname, table.slug)
        for player in (ana, eva, marta)
        for table in tables
        if may_use(player, table)
    } == {("Ana", "wheel"), ("Marta", "spring-roulette")}


def test_an_address_belongs_to_one_floor():
    night = planned()
    with pytest.raises(Refusal, match="/tables/spring-roulette/ is taken"):
        set_floor({"slug": "spring-roulette", "max_stake": "9.00"})
    with pytest.raises(Refusal, match="/tables/twenty-one/ is taken"):
        planned("twenty", tables=[{"slug": "one"}])
    with pytest.raises(Refusal, match="too long"):
        apply_night_table(night, {"slug": "x" * 44})


@pytest.mark.parametrize("inwards", [True, False])
def test_the_ledger_refuses_a_crossing_and_the_audit_finds_a_planted_one(inwards):
    night = opened()
    source, target = (BANK, in_books_of(night.pk, BANK))[:: 1 if inwards else -1]
    with pytest.raises(Crossing), open_ledger() as ledger:
        ledger.post(Transfer.Kind.ADJUSTMENT, source, target, 1, key="planted")

    for name, change in ((source, -1), (target, 1)):
        Account.objects.filter(name=name).update(balance=F("balance") + change)
    Transfer.objects.create(
        key="planted", kind=Transfer.Kind.ADJUSTMENT, source_id=source, target_id=target, amount=1,
        source_balance=balance(source), target_balance=balance(target),
        at=timezone.now(), day=open_day(),
    )  # fmt: skip
    assert "a night's chips stay in its books" in audit().first_difference


@pytest.mark.parametrize("total", ["given", "staked", "net"])
def test_the_audit_finds_a_running_total_that_is_out(total, clock):
    marta, wheel = arrived(opened(), "Marta"), Worker("spring-roulette")
    spin(wheel, clock, 1, (marta, "red", "10"))
    wheel.do(marta, "bet", spot="red", stake="7")
    assert audit().first_difference is None
    NightGuest.objects.update(**{total: F(total) + 1})
    assert f"has {total} of" in audit().first_difference
