from datetime import date, timedelta

import pytest

from accounts import door
from accounts.login import PASSWORD_BACKEND
from accounts.models import Exclusion
from cashier.counter import buy_chips, cash_out
from core.refusals import Refusal
from tests.support.back_office import do
from tests.support.house import Worker, guest, new_id, presence, set_floor


@pytest.fixture
def ana(house, client):
    caller = guest("Ana")
    client.force_login(caller.player.user, PASSWORD_BACKEND)
    return caller


def set_limits(client, **limits):
    return client.post("/limits/", {"form": "limits", **limits}, follow=True)


def can_buy(caller, money):
    try:
        return bool(buy_chips(caller.player, money, new_id()))
    except Refusal as refusal:
        if refusal.code != "outside_limits":
            raise
        return False


def lose(table, caller, stake, clock):
    table.do(caller, "bet", spot="red", stake=stake, seed=table.seed_for_pocket(0))
    table.do(caller, "ready")
    clock.shift(8)
    table.tick()


def step_out(caller, clock, minutes):
    door.leave(caller.player)
    clock.shift(timedelta(minutes=minutes))
    door.enter(caller.player)


class TestPurchases:
    def test_the_limit_counts_the_business_days_purchases_whatever_is_cashed_out(
        self, ana, client, clock
    ):
        assert "100.00 of 150.00" in set_limits(client, purchases="150").text
        cash_out(ana.player, 98_00, "back")
        assert [can_buy(ana, money) for money in (50_01, 50_00, 10)] == [False, True, False]
        clock.shift(timedelta(hours=9))
        assert can_buy(ana, 150_00)

    @pytest.mark.parametrize("looser", ["500", ""])
    def test_loosening_waits_24_hours_however_often_it_is_asked(self, ana, client, clock, looser):
        set_limits(client, purchases="0")
        assert "takes effect on" in set_limits(client, purchases=looser).text
        clock.shift(timedelta(hours=24, seconds=-1))
        set_limits(client, purchases=looser)
        assert not can_buy(ana, 1_00)
        clock.shift(1)
        assert can_buy(ana, 400_00)

    def test_tightening_acts_at_once_and_cancels_a_loosening(self, ana, client, clock):
        for limit in ("200", "900", "110"):
            set_limits(client, purchases=limit)
        assert not can_buy(ana, 10_01)
        clock.shift(timedelta(days=2))
        assert not can_buy(ana, 110_01)

    @pytest.mark.parametrize(("house_limit", "own"), [("120", "500"), ("500", "120"), ("120", "")])
    def test_the_stricter_of_the_houses_and_the_players_holds(self, ana, client, house_limit, own):
        set_floor(purchase_limit=house_limit)
        set_limits(client, purchases=own)
        assert (can_buy(ana, 20_01), can_buy(ana, 20_00)) == (False, True)

    def test_a_mistyped_limit_saves_neither(self, ana, client):
        assert "not a number" in set_limits(client, purchases="0", losses="lots").text
        assert can_buy(ana, 1_00)


class TestLosses:
    def test_losses_and_stakes_in_play_count_at_every_table_and_machine(self, ana, client, clock):
        set_limits(client, losses="20")
        wheel, machine = Worker("wheel"), Worker("harvest")
        lose(wheel, ana, "10", clock)
        machine.do(ana, "insert", amount="50")
        own = machine.snapshot(ana)["round"]
        machine.do(ana, "play", round=own, seed=machine.seed_for(lambda c: c.below(5) == 4, own))
        bets = [wheel.order(ana, "bet", id=f"b{n}", spot="red", stake="5") for n in range(2)]
        accepted, refused = wheel.answers(*bets)
        assert (accepted["type"], refused["error"], refused["left"]) == (
            "ack",
            "outside_limits",
            "4.75",
        )
        wheel.do(ana, "withdraw", bet="b0")
        wheel.do(ana, "bet", spot="red", stake="9.70")

    def test_taking_back_yesterdays_stake_makes_no_room(self, ana, client, clock):
        set_limits(client, losses="20")
        clock.shift(timedelta(hours=9, seconds=-1))
        wheel = Worker("wheel")
        wheel.do(ana, "bet", id="a", spot="red", stake="20")
        clock.shift(1)
        wheel.do(ana, "withdraw", bet="a")
        assert wheel.ask(ana, "bet", spot="red", stake="20.10")["left"] == "20.00"

    def test_winnings_make_room(self, ana, client, clock):
        set_limits(client, losses="10")
        wheel = Worker("wheel")
        wheel.do(ana, "bet", spot="black", stake="10", seed=wheel.seed_for_pocket(17))
        clock.shift(20)
        wheel.tick()
        clock.shift(8)
        assert wheel.ask(ana, "bet", round="wheel-2", spot="red", stake="20.10")["left"] == "20.00"

    def test_a_double_beyond_the_limit_is_not_offered_and_is_refused(self, ana, clock):
        set_floor(loss_limit="15")
        table = Worker("classic")
        for _round in range(20):
            table.do(ana, "bet", stake="10"), table.do(ana, "ready")
            if "stand" in (turn := table.snapshot(ana).get("turn", {})).get("legal", ()):
                break
        assert "double" not in turn["legal"]
        assert (
            table.ask(ana, "act", turn=turn["turn"], action="double")["error"] == "outside_limits"
        )


def test_a_break_shows_the_player_out_and_cannot_be_shortened(ana, client, clock):
    for minutes in (60, 15):
        page = client.post("/limits/", {"form": "break", "minutes": minutes}, follow=True)
    assert "on a break until" in page.text
    assert Worker("wheel").ask(ana, "sit")["error"] == "not_admitted"
    clock.shift(3599)
    door.enter(ana.player)
    assert presence(ana.player) == "outside"
    clock.shift(1)
    door.enter(ana.player)
    assert presence(ana.player) == "inside"


def test_self_exclusion_needs_a_tick_and_goes_on_the_list(ana, client):
    client.post("/limits/", {"form": "exclusion", "days": 365})
    assert presence(ana.player) == "inside"
    for days in (365, 183):
        client.post("/limits/", {"form": "exclusion", "days": days, "understood": "on"})
    listed = Exclusion.objects.values_list("document", "reason", "until").get()
    assert listed == (ana.player.document, "self_excluded", date(2027, 7, 10))
    assert presence(ana.player) == "outside"


def test_the_reminder_interrupts_between_rounds_until_it_has_been_seen(ana, client, clock):
    table = Worker("wheel")
    step_out(ana, clock, minutes=30)
    clock.shift(3590)
    early = client.post("/limits/carry-on/").json()
    table.do(ana, "bet", spot="red", stake="1")
    clock.shift(10)
    lose(table, ana, "1", clock)  # the round in hand goes on
    step_out(ana, clock, minutes=0)
    assert table.ask(ana, "bet", spot="red", stake="1")["error"] == "reminder_due"
    seen = client.post("/limits/carry-on/").json()
    assert seen["remind_at"] - early["remind_at"] == 3608_000
    table.do(ana, "bet", spot="red", stake="1")


def test_the_visit_counts_revealed_results_since_coming_in(ana, clock):
    table = Worker("wheel")
    lose(table, ana, "10", clock)
    (
        table.do(ana, "bet", spot="red", stake="5", seed=table.seed_for_pocket(0)),
        table.do(ana, "ready"),
    )
    snapshot = table.snapshot(ana)
    assert (
        snapshot["you"]["visit"]["net"],
        snapshot["now"] - snapshot["you"]["visit"]["since"],
    ) == ("-10.00", 8000)
    clock.shift(8)
    assert table.snapshot(ana)["you"]["visit"]["net"] == "-15.00"
    step_out(ana, clock, minutes=29)
    assert table.snapshot(ana)["you"]["visit"]["net"] == "-15.00"
    step_out(ana, clock, minutes=30)
    assert table.snapshot(ana)["you"]["visit"]["net"] == "0.00"


def test_a_player_cannot_give_the_staffs_exclusion_another_reason(ana, client):
    Exclusion.objects.create(document=ana.player.document, reason="cheat", until=date(2026, 8, 1))
    client.post("/limits/", {"form": "exclusion", "days": 0, "understood": "on"})
    assert Exclusion.objects.values_list("reason", "until").get() == ("cheat", None)


def test_being_erased_does_not_end_a_break(ana, client, staff):
    document = ana.player.document
    client.post("/limits/", {"form": "break", "minutes": 7 * 24 * 60})
    do(staff, "accounts/player/erase_player", ana.player)
    listed = Exclusion.objects.values_list("document", "until").get()
    assert listed == (document, date(2026, 7, 17))
