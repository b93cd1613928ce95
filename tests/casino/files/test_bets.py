"""The export of bets, and a player's own."""

import csv
import io
from datetime import timedelta
from decimal import Decimal

import pandas
import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, StaffAction
from casino.actions.erasing import erase
from casino.files.bets import export_bets
from games.history import bets
from games.voiding import void_round
from tests.support.cash import CashTable, stack_the_pack
from tests.support.commands import run
from tests.support.files import exported
from tests.support.house import Worker, guest, set_floor
from tests.support.nights import HOST, ROOT, arrived, ended, opened, spin
from tests.support.standing import DiceTable

pytestmark = pytest.mark.usefixtures("house")

HEADER = "time,table,game,round,player,bet,stake,outcome,net,expected_net\n"


def rows_in(text, *columns):
    assert text.startswith(HEADER)
    rows = csv.DictReader(io.StringIO(text))
    return [",".join(row[name] for name in columns) for row in rows]


def own_file(caller, path="/history/bets.csv"):
    client = Client()
    client.force_login(caller.player.user, "django.contrib.auth.backends.ModelBackend")
    return client.get(path).getvalue().decode()


def test_each_bet_is_a_row_with_its_worth(clock):
    wheel, ana, pau = Worker("european"), guest("Ana"), guest("Pau")
    spin(wheel, clock, 17, (ana, "red", "10"), (pau, "17", "1"), (ana, "dozen-2", "2"))
    when = "2026-07-10T21:00:20+02:00,european,roulette,european-1"
    assert sorted(exported("bets").splitlines()[1:]) == [
        f"{when},Ana,dozen-2,2.00,17 black,4.00,-0.0541",
        f"{when},Ana,red,10.00,17 black,-10.00,-0.2703",
        f"{when},Pau,17,1.00,17 black,35.00,-0.0270",
    ]
    assert rows_in(own_file(pau), "player", "bet") == ["Pau,17"]


def test_a_result_waits_for_its_reveal(clock):
    wheel, ana = Worker("european"), guest("Ana")
    spin(wheel, clock, 17, (ana, "17", "1"), shown=False)
    assert exported("bets") == own_file(ana) == HEADER
    clock.move_to(wheel.row.reveal_at)
    assert rows_in(exported("bets"), "net") == rows_in(own_file(ana), "net") == ["35.00"]


def test_a_bet_that_was_withdrawn_or_voided_is_no_row(clock):
    wheel, ana = Worker("european"), guest("Ana")
    wheel.do(ana, "bet", spot="red", stake="1")
    void_round(wheel.row, HOST)
    clock.shift(60)
    wheel.tick()
    wheel.do(ana, "bet", spot="odd", stake="1", id="taken-back")
    wheel.do(ana, "withdraw", bet="taken-back")
    wheel.do(ana, "bet", spot="even", stake="1")
    wheel.do(ana, "ready")
    clock.shift(60)
    assert rows_in(exported("bets"), "bet") == ["even"]


def test_a_craps_bet_is_a_row_when_decided_at_its_worth_when_placed(clock):
    dice, ana, pau = DiceTable("dice", clock), guest("Ana"), guest("Pau")
    assert not dice.bet(ana, **{"pass": "10"})
    dice.roll(ana, 2, 2)
    dice.go_on()
    assert not dice.bet(ana, pass_odds="5", come="10")
    assert not dice.bet(pau, place_6="1")
    dice.roll(ana, 3, 3)
    dice.roll(ana, 3, 4)
    dice.go_on()
    found = rows_in(exported("bets"), "round", "player", "bet", "outcome", "net", "expected_net")
    assert sorted(found) == [
        "dice-2,Pau,place-6,6 (3+3),1.16,-0.0182",  # (5 * 1.16 - 6) / 11
        "dice-3,Ana,come-6,7 (3+4),-10.00,-0.1414",
        "dice-3,Ana,pass,7 (3+4),-10.00,-0.1414",
        "dice-3,Ana,pass-odds,7 (3+4),-5.00,0.0000",
        "dice-3,Pau,place-6,7 (3+4),-1.00,-0.0182",
    ]


def test_poker_has_no_figure_and_no_card(clock, monkeypatch):
    stack_the_pack(monkeypatch, "AS AH", "KS KH")
    table = CashTable(clock, "40", "40")
    table.deal()
    table.run_the_clock()  # on the button, who folds
    clock.shift(60)
    found = rows_in(exported("bets"), "game", "player", "bet", "outcome", "net", "expected_net")
    assert sorted(found) == ["holdem,Ana,,,0.50,", "holdem,Ben,,,-0.50,"]


class TestNarrowing:
    @pytest.fixture
    def pupil(self, clock):
        """One spin at the house's table on each of two days, and then one at a night."""
        wheel = Worker("european")
        for name in ("First", "Second"):
            spin(wheel, clock, 1, (guest(name), "red", "1"))
            clock.shift(timedelta(days=1))
        pupil = arrived(opened(), "Pupil")
        spin(Worker("spring-roulette"), clock, 1, (pupil, "red", "7"))
        return pupil

    def test_by_night_and_by_days(self, pupil, staff):
        for asked, players in [
            ({}, ["First", "Second"]),
            ({"night": "spring"}, ["Pupil"]),
            ({"from": "2026-07-11"}, ["Second"]),
            ({"to": "2026-07-10"}, ["First"]),
            ({"from": "2020-01-01", "to": "2030-01-01"}, ["First", "Second"]),
            ({"night": "spring", "to": "2026-07-11"}, []),
        ]:
            written = exported("bets", *(f"--{name}={value}" for name, value in asked.items()))
            assert rows_in(written, "player") == players
            sent = staff.get("/admin/files/export/bets/", {"night": "", "to": "", **asked})
            assert sent.getvalue().decode() == written
            assert (StaffAction.objects.latest("pk").after or {}) == asked
        assert "--night SLUG" in run("export", "bets", "--from", "2026-07-12").err

    def test_a_guest_keeps_the_name_that_the_standings_give_until_erased(self, pupil):
        ended(pupil.ticket.night)
        Player.objects.filter(pk=pupil.player.pk).update(nickname="Renamed")
        own = own_file(pupil, "/nights/spring/me/bets.csv")
        assert own == exported("bets", "--night=spring")
        standings = csv.DictReader(io.StringIO(exported("standings", "--night=spring")))
        assert [f"{row['nickname']},{row['net']}" for row in standings] == ["Pupil,7.00"]
        assert rows_in(own, "player", "net") == ["Pupil,7.00"]
        erase(Player.objects.get(pk=pupil.player.pk), HOST)
        assert rows_in(exported("bets", "--night=spring"), "player") == [f"#{pupil.player.pk}"]

    @pytest.mark.parametrize(
        ("arguments", "words"),
        [
            ("bets --from yesterday", "“yesterday” is not a date"),
            ("bets --from 2026-07-10 --to 2026-07-09", "before it starts"),
            ("bets --night autumn", "There is no night"),
            ("ledger --from 2026-07-10", "takes no dates"),
        ],
    )
    def test_a_mistake_is_named_before_anything_is_written(self, arguments, words):
        done = run("export", *arguments.split())
        assert (done.status, done.out) == (1, "")
        assert words in done.err

    def test_the_page_names_a_mistake_too(self, staff):
        page = staff.get("/admin/files/export/bets/?to=soon", follow=True)
        assert "“soon” is not a date" in page.text


def test_it_is_read_a_little_at_a_time_and_ends_where_play_stood(clock, monkeypatch):
    monkeypatch.setattr(bets, "_SHARES_AT_ONCE", 2)
    wheel, players = Worker("european"), [guest(name) for name in ("Ana", "Pau", "Eva")]
    for _round in range(3):
        spin(wheel, clock, 1, *((each, "red", "1") for each in players))
    lines = export_bets()
    with CaptureQueriesContext(connection) as queries:
        text = next(lines) + next(lines)
    assert sum('FROM "games_share"' in each["sql"] for each in queries) == 1
    spin(wheel, clock, 1, (players[0], "black", "1"))
    text += "".join(lines)
    assert rows_in(text, "round") == [f"european-{n}" for n in (1, 2, 3) for _ in players]
    assert len(set(rows_in(text, "round", "player"))) == 9


def test_pandas_reads_it_as_it_is_and_no_nickname_is_a_formula(clock):
    set_floor({"slug": "two", "name": "Two", "game": "roulette", "rules": "american"})
    wheel, names = Worker("two"), ["=1+1", 'A, "B"', "Núria 李", "007"]
    for number, name in enumerate(names):
        caller = guest(f"Guest{number}")
        wheel.do(caller, "bet", spot="red", stake="1.50")
        Player.objects.filter(pk=caller.player.pk).update(nickname=name)  # as older ones may be
    clock.shift(60)
    wheel.tick()
    clock.shift(60)
    read = pandas.read_csv(io.BytesIO(exported("bets").encode()), parse_dates=["time"])
    assert sorted(read.player) == sorted(["'=1+1", *names[1:]])
    assert [read[name].dtype.kind for name in ("time", "stake", "net", "expected_net")] == [*"Mfff"]
    assert Decimal(str(read.net.sum())) * 100 == wheel.table.rounds.get(number=1).returned - 6_00
    assert list(read.expected_net) == [-0.0789] * 4


def test_the_manuals_recipe_keeps_every_nickname(clock, tmp_path, monkeypatch):
    spin(Worker("european"), clock, 1, (guest("NA"), "red", "1"), (guest("007"), "black", "2"))
    (tmp_path / "bets.csv").write_text(exported("bets"), "utf-8")
    monkeypatch.chdir(tmp_path)
    recipe = (ROOT / "docs/lab.md").read_text("utf-8").partition("```python")[2].partition("```")[0]
    exec(recipe, names := {"pandas": pandas})
    assert names["bets"].groupby("player").net.sum().to_dict() == {"007": -2, "NA": 1}
