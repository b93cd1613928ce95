import pytest

from cashier.models import takings_of
from casino.actions.audit import audit
from games.blackjack.game import Blackjack
from games.catalog import GAMES
from games.models import Round, Table
from tests.support.back_office import do, last_action, member_of
from tests.support.house import Worker, balance, guest, set_floor

TABLES = "/admin/games/table/"


@pytest.fixture
def desk(house):
    yield member_of("manager")
    assert audit().first_difference is None


def as_shown(page):
    """A table's form, as a browser would send it untouched."""
    form = page.context["form"]
    sent = {name: form[name].value() for name in form.fields if name != "prizes"}
    sent |= prizes(*(form.initial.get("prizes") or ()))
    return {name: "" if value is None else value for name, value in sent.items()} | {"why": "New"}


def prizes(*rows):
    fruits = [fruit for row in rows for fruit in [*row["combination"], *[""] * 9][:9]]
    return {"prizes-fruit": fruits, "prizes-amount": [row["amount"] for row in rows]}


def save(desk, address, **changes):
    form = as_shown(desk.get(address)) | changes
    page = desk.post(address, form)
    if page.status_code == 200 and page.context["odds"]:
        page = desk.post(address, form | {"previewed": page.context["form"].fingerprint})
    return "" if page.status_code == 302 else page.context["form"].errors.as_text()


def dealt(table, player):
    """Bet until a hand is waiting for its player."""
    seeds = (f"s{number}" for number in range(100))
    while "turn" not in table.snapshot(player):
        table.do(player, "bet", stake="10", seed=next(seeds)), table.do(player, "ready")
    return table.row


@pytest.mark.parametrize("game", GAMES)
def test_a_duplicate_has_the_same_settings(desk, game):
    original = Table.objects.filter(game=game).first()
    assert save(desk, f"{TABLES}add/?like={original.pk}") == ""
    copy = Table.objects.last()
    assert (copy.name, copy.settings) == (f"{original.name} 2", original.settings)
    assert "Another table has that address" in save(desk, f"{TABLES}add/?like={original.pk}")


def test_a_new_table_needs_only_a_name_and_rules(desk):
    assert save(desk, f"{TABLES}add/?game=blackjack", name="El Salón", rules="classic") == ""
    Worker("el-salon").do(guest("Ana"), "bet", stake="1")


@pytest.mark.parametrize(("game", "spot"), [("baccarat", "tie"), ("craps", "field")])
def test_a_game_with_one_rule_set_is_added_and_changed_by_its_form(desk, game, spot):
    assert save(desk, f"{TABLES}add/?game={game}", name="New") == ""
    change = f"{TABLES}{Table.objects.get(slug='new').pk}/change/"
    assert "multiples of" in save(desk, change, min_stake="0.15")
    assert save(desk, change, min_stake="2") == ""
    table, ana = Worker("new"), guest("Ana")
    assert table.ask(ana, "bet", spot=spot, stake="1")["error"] == "outside_limits"
    table.do(ana, "bet", spot=spot, stake="2")


def test_no_table_is_opened_beyond_the_most(desk, monkeypatch):
    set_floor({"slug": "wheel", "open": False})
    most = Table.objects.filter(is_open=True).count()
    monkeypatch.setattr("games.tables.MOST_OPEN_TABLES", most)
    assert f"At most {most}" in do(desk, "games/table/reopen", Table.objects.get(slug="wheel"))
    assert f"At most {most}" in save(
        desk, f"{TABLES}add/?game=roulette", name="New", rules="european"
    )
    assert Table.objects.filter(is_open=True).count() == most


def test_a_change_is_checked_recorded_and_waits_for_the_next_round(desk):
    table, ana = Worker("wheel"), guest("Ana")
    address = f"{TABLES}{table.table.pk}/change/"
    table.do(ana, "bet", spot="red", stake="1")
    assert "“Smallest stake” is more than “Largest stake”" in save(desk, address, min_stake="600")
    assert "“Seconds to bet” must be at least 0.1" in save(desk, address, betting_seconds="0")
    save(desk, address, min_stake="5,00")
    assert last_action() == ("Changed a table", {"min_stake": "0.10"}, {"min_stake": "5.00"})
    table.do(ana, "bet", spot="black", stake="1")


def test_closing_and_reopening(desk):
    table, ana = Worker("wheel"), guest("Ana")
    do(desk, "games/table/close", table.table)
    assert table.snapshot(ana)["phase"] == "closed"
    do(desk, "games/table/reopen", table.table)
    assert table.snapshot(ana)["phase"] == "betting"


class TestMachines:
    PEARS = {"combination": ["pear", "pear"], "amount": "20"}
    DESIGN = {"name": "Pears", "cells": 2, "price": "1", "mode": "fair", "takings": "50"}

    def test_staff_see_the_return_before_it_goes_live(self, desk):
        address = f"{TABLES}add/?game=slots"
        form = as_shown(desk.get(address)) | self.DESIGN | prizes(self.PEARS)
        preview = desk.post(address, form)
        assert "80.00%" in preview.text
        seen = {"previewed": preview.context["form"].fingerprint}
        assert "40.00%" in desk.post(address, form | seen | {"price": "2"}).text
        assert not Table.objects.filter(slug="pears").exists()
        desk.post(address, form | seen)
        assert balance(takings_of(Table.objects.get(slug="pears").pk)) == 50_00

    def test_prizes_are_added_and_removed(self, desk):
        harvest = Table.objects.get(slug="harvest")
        kept, added = harvest.settings["prizes"][1], {"combination": ["pear"] * 3, "amount": "5.00"}
        assert save(desk, f"{TABLES}{harvest.pk}/change/", **prizes(kept, added)) == ""
        assert Table.objects.get(slug="harvest").settings["prizes"] == [kept, added]

    @pytest.mark.parametrize(
        ("changes", "cause"),
        [
            ({"cells": 3}, "one fruit a cell"),
            (prizes(PEARS, PEARS), "more than one prize"),
            ({"mode": "gain", "limit": "19"}, "could never pay"),
            ({"mode": "gain"}, "needs a “Limit”"),
            (prizes(), "required"),
        ],
    )
    def test_settings_that_cannot_work_are_refused(self, desk, changes, cause):
        form = self.DESIGN | prizes(self.PEARS) | changes
        assert cause in save(desk, f"{TABLES}add/?game=slots", **form)

    def test_a_stopped_machine_needs_attention_and_can_be_restarted(self, desk):
        set_floor(
            {"slug": "greenhouse", "cells": 1, "prizes": [{"combination": ["pear"], "amount": "1"}]}
        )
        machine, ana = Worker("greenhouse"), guest("Ana")
        own = machine.snapshot(ana)["round"]
        machine.do(ana, "insert", amount="1")
        machine.do(ana, "play", round=own, seed=machine.seed_for(lambda c: c.below(5) == 4, own))
        assert "The Greenhouse has stopped" in desk.get("/admin/").text
        do(desk, "games/table/restart", machine.table)
        assert machine.snapshot(ana)["stopped"] is None
        assert "has stopped" not in desk.get("/admin/").text


class TestVoiding:
    @pytest.fixture
    def blackjack(self, desk):
        set_floor({"slug": "twenty-one", "result_seconds": 0})
        return Worker("twenty-one")

    def test_all_stakes_go_back_and_the_table_goes_on(self, desk):
        table, ana = Worker("wheel"), guest("Ana")
        table.do(ana, "bet", spot="red", stake="10")
        do(desk, "games/round/void", "wheel-1", why="Fire alarm")
        table.tick()
        assert (ana.chips, table.round, table.events("voided")[0]["reason"]) == (
            98_00,
            "wheel-2",
            "Fire alarm",
        )
        record = Round.objects.get(pk="wheel-1").record
        assert (record["void"], record["net"]) == (True, ["0.00"])
        assert "already over" in do(desk, "games/round/void", "wheel-1")

    def test_a_dealt_round_stands_unless_it_is_stuck(self, desk, blackjack, clock):
        ana = guest("Ana")
        row, chips = dealt(blackjack, ana), ana.chips
        assert "stands" in do(desk, "games/round/void", row)
        clock.shift(60)
        assert f"Round {row.id} is stuck" in desk.get("/admin/").text
        assert (do(desk, "games/round/void", row), ana.chips) == ("", chips + 10_00)

    def test_a_round_that_cannot_be_replayed_can_be_voided(self, desk, blackjack, monkeypatch):
        ana = guest("Ana")
        blackjack.do(ana, "bet", stake="10")
        monkeypatch.setattr(Blackjack, "apply", lambda *_: {}["bug"])
        assert "cannot be replayed" in desk.get("/admin/games/round/twenty-one-1/change/").text
        assert (do(desk, "games/round/void", "twenty-one-1"), ana.chips) == ("", 98_00)
        assert Worker("twenty-one").round == "twenty-one-2"


class TestDisputes:
    def found(self, desk, **query):
        return [row.id for row in desk.get("/admin/games/round/", query).context["cl"].result_list]

    def test_a_round_is_found_by_player_number_or_id_and_told_step_by_step(self, desk, clock):
        table, ana, _other = Worker("wheel"), guest("Ana"), Worker("french")
        table.do(ana, "bet", spot="17", stake="2", seed=table.seed_for_pocket(17))
        clock.shift(20)
        table.tick()
        for query in ({"q": "ANA"}, {"q": "1"}, {"q": "wheel-1"}, {"played_by": ana.player.pk}):
            assert self.found(desk, **query) == ["wheel-1"]
        story = desk.get("/admin/games/round/wheel-1/change/").context["story"]
        assert [(line.who, line.what, line.before, line.after) for line in story[1:]] == [
            ("Ana", "Bet 2.00 on 17", 98_00, 96_00),
            ("Clock", "Time ran out", None, None),
            ("Table", "The ball landed on 17", None, None),
            ("Ana", "Paid", 96_00, 170_00),
        ]

    def test_not_even_a_superuser_sees_a_live_secret_or_hidden_card(self, desk, staff, clock):
        set_floor({"slug": "twenty-one", "result_seconds": 0})
        table = Worker("twenty-one")
        row = dealt(table, guest("Ana"))
        pages = staff.get(f"/admin/games/round/{row.id}/change/"), staff.get("/admin/games/round/")
        for lookup in ("secret__startswith", "table__round__secret__startswith"):
            assert staff.get("/admin/games/round/", {lookup: "a"}).status_code == 400
        clock.shift(60)
        table.tick()
        shown, hidden = Round.objects.get(pk=row.id).record["cards"][1:4:2]
        story = " ".join(line.what for line in pages[0].context["story"][1:]).replace(",", " ")
        assert (shown in story.split(), hidden in story.split()) == (True, False)
        assert row.secret not in pages[0].text + pages[1].text


def test_what_the_form_saves_can_be_exported_and_imported(desk):
    save(desk, f"{TABLES}add/?game=roulette", name="The\tSalon", slug="salon\n", rules="french")
    assert Table.objects.values_list("slug", "name").last() == ("salon", "The Salon")
