"""`casino serve --demo`, as a real process beside what could be someone's real casino."""

import csv
import html
import re
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from decimal import Decimal
from itertools import chain, repeat
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.forms import clean_name_of_login
from accounts.models import StaffAction
from cashier.ledger import wallet_of
from casino.actions.audit import audit
from casino.demo import habits, people
from casino.demo.bots import COMPANY, hire_bots
from casino.demo.history import Past
from casino.demo.sitting import CashSitter, Sitter, play_sitting
from games.live.writer.cache import TableCache
from games.live.writer.jobs import Order
from games.models import Round, Share, Table
from nights.planning.tables import party_floor
from tests.games.cards.newcomers import WITH_PLAYS, WITHOUT_PLAYS
from tests.support import plays
from tests.support.clients import Visitor
from tests.support.holdem import holdem
from tests.support.house import Caller, Worker, balance, guest, set_floor
from tests.support.server import CASINO, Casino, wait_until
from tests.support.systems import ON_WINDOWS

MANAGE = (sys.executable, Path(__file__).parents[3] / "manage.py")


class DemoVisitor(Visitor):
    def click(self, path):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', self.get("/").text)[1]
        return self.http.post(path, data={"csrfmiddlewaretoken": token}, follow_redirects=True)


class Demo(Casino):
    """Started with variables that lead to a real casino, none of which it may follow."""

    def __init__(self, folder, command=CASINO):
        super().__init__(folder, command)
        self.real_data, self.temporary = folder / "data", folder / "temporary"
        self.temporary.mkdir()
        self.price_feed = socket.create_server(("127.0.0.1", 0))
        self.price_feed.setblocking(False)
        self.env |= {
            "TMPDIR": str(self.temporary),
            "CASINO_DATABASE_URL": "not even a URL",
            "CASINO_BRENT_URL": f"http://127.0.0.1:{self.price_feed.getsockname()[1]}/",
        }

    def launch(self, command):
        super().launch([*command, "--demo"])

    @property
    def data(self):
        return Path(re.search(r"Its data is in (\S+),", self.output)[1])

    def inside(self):
        """For running other commands on the demo's folder."""
        casino = Casino(self.folder)
        casino.env["CASINO_DATA_DIR"] = str(self.data)
        return casino

    def visitor(self):
        self._visitors.append(DemoVisitor(self.url))
        return self._visitors[-1]

    def new_guest(self):
        visitor = self.visitor()
        visitor.click("/demo/guest/")
        return visitor

    def assert_left_no_trace(self):
        assert not self.real_data.exists()
        assert list(self.temporary.iterdir()) == []
        assert not self.has_logged_an_error, self.output
        with pytest.raises(BlockingIOError):
            self.price_feed.accept()

    def close(self):
        super().close()
        self.price_feed.close()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    running = Demo(tmp_path_factory.mktemp("demo"))
    try:
        yield running.start()
        assert running.stop(signal.SIGTERM) == 0
        running.assert_left_no_trace()
    finally:
        running.close()


@pytest.fixture
def unstarted(tmp_path):
    made = Demo(tmp_path, MANAGE)
    yield made
    made.close()


def test_one_click_makes_a_guest_with_chips_who_can_be_staff_and_come_back(demo):
    visitor, other = demo.new_guest(), demo.new_guest()
    you = visitor.at_table("french").snapshot["you"]
    assert Decimal(you["chips"]) > 450
    assert other.at_table("french").snapshot["you"]["player"] != you["player"]
    assert visitor.get("/admin/").status_code == 302

    report = html.unescape(visitor.click("/demo/staff/").text)
    titles = [game.title for game in plays.playable().values()]
    for expected in (*titles, "Goodwill", "The books reconcile"):
        assert expected in report
    assert f"Welcome, {you['player']}" in visitor.click("/demo/guest/").text
    assert visitor.get("/admin/").status_code == 302


def test_it_has_finished_nights_and_their_season_to_look_at(demo):
    visitor = demo.visitor()
    results, season = re.findall(r'href="(/(?:nights|seasons)/[^"]+)"', visitor.get("/").text)
    assert "Dinner for two" in visitor.get(results).text
    assert len(visitor.get(f"{results}raffle.json").json()["winners"]) == 2
    assert len(set(re.findall(r"\w+ \(bot\)", visitor.get(season).text))) >= 9


def test_its_past_has_play_at_every_game_in_the_house_and_at_night(demo):
    with closing(sqlite3.connect(demo.data / "casino.sqlite3", timeout=20)) as database:
        played = database.execute(
            "SELECT DISTINCT t.game, t.night_id IS NULL FROM games_table t"
            " JOIN games_round r ON r.table_id = t.id WHERE r.headline IS NOT NULL"
        ).fetchall()
    assert {game for game, of_the_house in played if of_the_house} == plays.playable().keys()
    at_night = {game for game, of_the_house in played if not of_the_house}
    assert at_night == {table["game"] for table in party_floor()}


def test_the_ways_in_take_only_the_lobbys_own_forms(demo):
    visitor = demo.visitor()
    for path in ("/demo/guest/", "/demo/staff/"):
        assert path in visitor.get("/").text
        assert visitor.get(path).status_code == 405
        assert visitor.http.post(path).status_code == 403


def test_every_page_says_that_it_is_a_demo_and_no_cookie_is_a_real_casinos(demo):
    visitor, staff = demo.new_guest(), demo.visitor()
    staff.click("/demo/staff/")
    pages = [visitor.get(path) for path in ("/", "/tables/wheel/", "/cashier/", "/no-such-page")]
    pages += [staff.get(path) for path in ("/admin/", "/admin/files/", "/reports/earnings/")]
    assert [page.url for page in pages if "This is a demo" not in page.text] == []
    visitor.click("/leave/")  # which leaves a message
    assert set(visitor.http.cookies) == {"demo-sessionid", "demo-csrftoken"}


def test_bots_buy_the_chips_that_they_need_and_say_ready(demo):
    """No bot comes with chips for these stakes, and the clock would not run out in time."""
    wheel = demo.new_guest().at_table("wheel")
    wheel.do("sit")
    wheel.ask("ready")
    demo.inside().import_floor({"slug": "wheel", "betting_seconds": 600, "min_stake": "100.00"})

    def round_with_dear_bets():
        seen = wheel.sync()
        if not seen["you"]["ready"]:
            wheel.ask("ready", round=seen["round"])
        is_dear = seen["settings"]["min_stake"] == "100.00"
        return is_dear and seen["view"]["players"] and seen["round"]

    dear_round = wait_until(round_with_dear_bets, 40)
    wheel.next("settled", lambda event: event["round"] == dear_round)


def test_bots_take_their_turns_and_play_the_machine(demo):
    visitor = demo.new_guest()
    blackjack, machine = visitor.at_table("twenty-one"), visitor.at_table("harvest")
    view = machine.snapshot["view"]
    machine.next("totals", lambda totals: totals["view"]["takings"] != view["takings"])

    def choices_made():
        return [entry for entry in blackjack.sync()["view"]["account"] if entry["type"] == "choice"]

    for choice in wait_until(choices_made, 60):  # a round may need no choice
        assert people.is_bot(choice["player"])
        assert not choice["by_clock"]


def test_its_past_is_closed_day_by_day_and_passes_the_audit(demo):
    days = list(csv.DictReader((demo.data / "earnings.csv").read_text().splitlines()))
    assert sum(Decimal(day["commissions"]) > 0 for day in days) >= 19
    audited = demo.inside().run("audit")
    assert audited.returncode == 0, audited.stdout


def test_a_port_in_use_is_found_before_the_history_is_played(unstarted):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        unstarted.launch([*MANAGE, "serve", "--port", str(port)])
        assert unstarted.process.wait(30) == 1
    assert unstarted.output == f"Port {port} is already in use. Choose another with --port.\n"
    unstarted.assert_left_no_trace()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_stopping_it_while_it_gets_ready_leaves_nothing(unstarted, how):
    unstarted.launch([*MANAGE, "serve", "--port", "0"])
    wait_until(lambda: any(unstarted.temporary.glob("*/casino.sqlite3")))
    assert unstarted.stop(how) == 128 + (signal.SIGBREAK if ON_WINDOWS else how)
    unstarted.assert_left_no_trace()


def test_a_real_casino_has_no_way_in_and_loads_none_of_the_demo(casino):
    casino.env["PYTHONVERBOSE"] = "1"  # it lists every import
    visitor = casino.start().visitor()
    assert [visitor.post(f"/demo/{who}/").status_code for who in ("guest", "staff")] == [404, 404]
    assert "demo" not in visitor.get("/").text.lower()
    assert "import 'casino.urls'" in casino.output
    assert "casino.demo" not in casino.output


def test_no_guest_can_choose_a_bots_name(house):
    for name in (f"Ada{people.BOT_MARK}", "Ada （bot）", people.MANAGER):
        with pytest.raises(ValidationError):
            clean_name_of_login(name)


def test_a_bot_gives_up_the_last_seat_at_blackjack(house):
    table, player = Worker("twenty-one"), people.new_bot("Ada")
    bot = Caller(player, people.log_in(player))
    table.do(bot, "sit")
    for number in range(5):
        table.do(guest(f"Person {number}"), "sit")
    assert habits.next_move(table.table, table.snapshot(bot), 1_00).type == "bet"
    table.do(guest("The seventh"), "sit")
    assert habits.next_move(table.table, table.snapshot(bot), 1_00).type == "leave"
    table.do(bot, "leave")
    assert habits.next_move(table.table, table.snapshot(bot), 1_00) is None


@pytest.mark.parametrize(("seats", "alone", "with_a_person"), [(2, 1, 1), (3, 2, 1), (6, 3, 3)])
def test_bots_leave_a_seat_at_poker_and_keep_a_person_company(
    house, clock, seats, alone, with_a_person
):
    set_floor(holdem(seats=seats))
    table = Worker("poker")
    bots = [Caller(bot, people.log_in(bot)) for bot in map(people.new_bot, ["Al", "Bo", "Cy"])]
    for bot in bots:
        people.buy(bot.player, 100_00)

    def bots_staying():
        """They all decide at once, as they may on their sockets."""
        for _ in range(2):
            moves = {bot: habits.next_move(table.table, table.snapshot(bot), 1_00) for bot in bots}
            table.commit(*(Order(table.table.pk, bot, move) for bot, move in moves.items() if move))
        return table.table.seats.filter(is_leaving=False, player__nickname__endswith=")").count()

    assert bots_staying() == alone
    while table.table.seats.filter(is_leaving=True):  # the hand is played out
        clock.shift(30), table.tick()
    table.do(guest("Ana"), "insert", amount="20")
    assert bots_staying() == with_a_person


def test_a_party_plays_poker_and_takes_its_stacks_home(house, clock):
    table, bots = Table.objects.get(slug="card-room"), [*map(people.new_bot, ["Al", "Bo", "Cy"])]
    for bot in bots:
        people.buy(bot, 200_00)
    party = [CashSitter(people.log_in(bot), table, 1_00, rounds_left=2) for bot in bots]
    play_sitting(party, TableCache(), clock.shift)
    hands = Round.objects.filter(table=table, headline__isnull=False).order_by("number")
    assert [len(row.record["seeds"]) for row in hands] == [2, 3]
    assert not Share.objects.filter(timed_out=True)
    assert sum(wallet_of(bot.pk).chips for bot in bots) == 3 * 196_00


def test_a_new_game_gets_a_table_and_bots_if_it_brings_plays(house, clock, newcomers):
    set_floor(*plays.tables_of(WITHOUT_PLAYS))
    bots = hire_bots()
    assert {bot.table.game for bot in bots} == plays.playable().keys()
    assert {table.game for table in Past(clock, timezone.now()).tables} == plays.playable().keys()
    cast = [(slug, name + people.BOT_MARK) for slug, names in COMPANY.items() for name in names]
    assert [(bot.table.slug, bot.player.nickname) for bot in bots[: len(cast)]] == cast

    new = [bot for bot in bots if bot.table.game == WITH_PLAYS.name]
    party = [Sitter(bot.login, bot.table, bot.usual_stake, rounds_left=2) for bot in new]
    play_sitting(party, TableCache(), clock.shift)
    played = Round.objects.finished().filter(staked__gt=0)
    assert [row.table.game for row in played] == [WITH_PLAYS.name] * 2
    assert audit().first_difference is None


def test_a_sitter_at_craps_leaves_no_bet_standing(house, clock, monkeypatch):
    throws = chain([(3, 3)], repeat((2, 3), 4), repeat((3, 4)))  # the point outlasts their rounds
    monkeypatch.setattr("games.craps.game.throw", lambda chance: next(throws))
    bot = people.new_bot("Leo")
    people.buy(bot, 200_00)
    dice = Table.objects.get(slug="dice")
    play_sitting([Sitter(people.log_in(bot), dice, 1_00, rounds_left=3)], TableCache(), clock.shift)
    assert Round.objects.filter(headline__isnull=False).count() >= 3
    assert balance(dice.funding.escrow) == 0


def test_an_empty_purse_is_refilled_on_the_record(house):
    bot = people.new_bot("Ada")
    people.buy(bot, 1_000_00)
    assert not StaffAction.objects.exists()
    people.buy(bot, 100_00)
    assert wallet_of(bot.pk) == (900_00, 1_078_00)
    assert StaffAction.objects.get().action == "Adjusted a purse"
