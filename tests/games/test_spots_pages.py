"""Baccarat and craps away from their tables: the lobby, the rules, a round, and the back office."""

import html
import re

import pytest
from django.utils.html import strip_tags

from accounts.login import PASSWORD_BACKEND
from casino.report.period import Period
from casino.report.play import games_in
from games.baccarat.tableau import deal, fresh_pack
from games.craps.dice import throw
from games.models import Round, Table
from games.story import story_of
from tests.support.back_office import do
from tests.support.house import Worker, guest, set_floor

pytestmark = pytest.mark.usefixtures("house")


def read(client, path, **options):
    page = client.get(path, **options)
    assert page.status_code == 200
    return " ".join(html.unescape(strip_tags(page.text.replace("<", " <"))).split())


def told_of(round_id, player=None):
    lines = story_of(Round.objects.get(pk=round_id), player and player.player.pk)
    return [f"{line.who}: {line.what}" for line in lines]


class DiceTable(Worker):
    def __init__(self, clock):
        super().__init__("dice")
        self.clock = clock

    def roll(self, dice, shooter, *others, **bets):
        """The shooter's seed makes the dice fall so. Gives the round, which is still on show."""
        round_id, seed = self.round, self.seed_for(lambda chance: throw(chance) == dice)
        stakes = [{"spot": spot.replace("_", "-"), "stake": stake} for spot, stake in bets.items()]
        if stakes:
            self.do(shooter, "bet", bets=stakes, seed=seed)
        else:
            self.do(shooter, "seed", seed=seed)
        for player in (shooter, *others):
            self.do(player, "ready")
        return round_id

    def go_on(self):
        self.clock.shift(7)
        self.tick()


@pytest.fixture
def dice(clock):
    return DiceTable(clock)


@pytest.fixture
def ana():
    return guest("Ana")


@pytest.fixture
def on_six(dice, ana):
    """Ana has 5.00 on the pass line and 6.00 on the 8, and the point is 6."""
    dice.roll((4, 2), ana, **{"pass": "5", "place_8": "6"})
    dice.go_on()


def test_the_lobby_keeps_the_dice_and_the_point_back_until_they_rest(client, dice, ana):
    dice.roll((4, 2), ana, **{"pass": "5"})
    assert not re.search("Point 6|data-face", client.get("/").text)
    dice.go_on()
    lobby = client.get("/").text
    assert "Point 6" in lobby
    assert re.findall(r'data-face="(\d)"', lobby) == ["4", "2"]
    dice.roll((3, 4), ana)
    assert "Point 6" in client.get("/").text
    dice.go_on()
    assert "Point 6" not in client.get("/").text


def test_a_rolls_page_says_what_became_of_each_bet(client, dice, ana, on_six):
    first = read(client, "/rounds/dice-1/")
    assert "6 Point before – Point after 6 6 becomes the point" in first
    assert "Ana 0.00 0.00 Pass line · 5.00 still standing – –" in first

    page = read(client, f"/rounds/{dice.roll((4, 4), ana, come='2', field='1')}/")
    assert "8 Point before 6 Point after 6 The point is still 6" in page
    assert (
        "Ana 7.00 +6.00 Pass line · 5.00 still standing – – "
        "Place on 8 · won, and stays up 6.00 +7.00 Come · 2.00 moved to Come 8 – – "
        "Field · lost 1.00 −1.00"
    ) in page

    dice.go_on()
    client.force_login(ana.player.user, PASSWORD_BACKEND)
    assert "The point is still 6 7.00 +6.00" in read(client, "/history/")


@pytest.mark.parametrize(
    ("new_bet", "said"),
    [
        (True, "Its new bets went back, and those from earlier rounds stood on."),
        (False, "This round was voided, and the bets from earlier rounds stood on."),
    ],
)
def test_a_void_says_that_standing_bets_stood_on(client, staff, dice, ana, on_six, new_bet, said):
    if new_bet:
        dice.do(ana, "bet", spot="field", stake="1")
    assert do(staff, "games/round/void", "dice-2") == ""
    assert "earlier ones stand on" in read(staff, "/admin/")
    assert said in read(client, "/rounds/dice-2/")
    assert told_of("dice-2")[-1] == "Ana: Left 11.00 standing"


def test_a_void_at_a_halted_table_says_that_all_went_back(client, staff, on_six):
    Table.objects.filter(slug="dice").update(fault="KeyError")
    assert do(staff, "games/round/void", "dice-2") == ""
    assert "gave back its stakes" in read(staff, "/admin/")
    assert "every stake went back" in read(client, "/rounds/dice-2/")


def test_a_rolls_story_has_what_stood_what_was_given_back_and_why(dice, ana, on_six):
    dice.do(ana, "bet", spot="hard-4", stake="1", seed="mine")
    dice.do(ana, "withdraw", spot="hard-4")
    dice.do(ana, "leave")
    dice.tick()
    assert told_of("dice-2") == [
        "Table: Opened the round",
        "Ana: Had standing: 5.00 on Pass line, 6.00 on Place on 8",
        "Ana: Bet 1.00 on Hard 4",
        "Ana: Withdrew their bets on Hard 4",
        "Ana: Left the seat",
        "Ana: Had left or gone quiet. The table gave back 6.00.",
    ]


def test_staff_find_a_round_that_paid_a_player_who_made_no_move(staff, dice, ana, on_six, clock):
    bo = guest("Bo")
    seed = dice.seed_for(lambda chance: throw(chance) == (3, 3))
    dice.do(bo, "bet", spot="field", stake="1", seed=seed)
    clock.shift(16)
    dice.tick()
    assert not Round.objects.get(pk="dice-2").moves.filter(player=ana.player).exists()
    assert told_of("dice-2", ana)[-5:] == [
        "Table: 3 and 3 made 6, with the point on 6",
        "Ana: 5.00 on Pass line won: +5.00",
        "Ana: 6.00 on Place on 8 was not decided",
        "Ana: Paid",
        "Ana: Left 6.00 standing",
    ]
    assert told_of("dice-2", bo)[-1] == "Bo: 1.00 on Field lost"
    assert "dice-2" in read(staff, "/admin/games/round/", query_params={"q": "Ana"})
    assert "Everyone Ana Bo" in read(staff, "/admin/games/round/dice-2/change/")


def test_a_coup_is_shown_in_the_lobby_the_history_and_its_own_page(client, clock, ana):
    def is_wanted(chance):
        coup = deal(fresh_pack(chance))
        return coup.ending.winner == "banker" and not coup.ending.player_pair

    table = Worker("punto-banco")
    bets = [{"spot": "banker", "stake": "1.10"}, {"spot": "player-pair", "stake": "1"}]
    table.do(ana, "bet", bets=bets, seed=table.seed_for(is_wanted))
    table.do(ana, "ready")
    client.force_login(ana.player.user, PASSWORD_BACKEND)
    assert "Banker wins" not in client.get("/").text + client.get("/history/").text
    clock.shift(10)
    assert all("Banker wins" in client.get(path).text for path in ("/", "/history/"))

    page, coup = read(client, "/rounds/punto-banco-1/"), table.row.headline
    assert f"{coup['player_total']} Player {' '.join(coup['player_cards'])}" in page
    assert f"{' '.join(coup['banker_cards'])} Banker wins" in page
    assert "Banker hand · won 1.10 +1.04 Player pair · lost 1.00 −1.00" in page
    assert "Ana: Bet 1.10 on Banker hand, 1.00 on Player pair" in told_of("punto-banco-1")


def test_the_report_rates_only_the_stakes_that_a_roll_decided(dice, ana, on_six):
    dice.roll((3, 3), ana)
    assert "Ana: Sent a seed" in told_of("dice-2")
    ((name, ((_table, play),)),) = games_in(Period(dice.row.day, dice.row.day))
    assert (name, play.staked, play.paid) == ("craps", 5_00, 10_00)
    assert str(play.theoretical_return) == "98.59"


def test_baccarats_rules_have_the_edges_and_the_tableau(client):
    set_floor({"slug": "punto-banco", "max_stake": "70"})
    page = read(client, "/tables/punto-banco/rules/")
    assert "Player hand 1:1 44.62% 1.2351% Banker hand 19:20 45.86% 1.0579%" in page
    assert "Tie 8:1 9.52% 14.3596% Player pair 11:1 7.47% 10.3614%" in page
    assert "a multiple of 0.20" in page
    assert "from 1.00 to 70.00" in page

    grid = client.get("/tables/punto-banco/rules/").text.split('class="tableau"')[1]
    marks = "".join(re.findall(r"Banker (d|s)(?:raws\"|tands)", grid))
    assert re.findall(".{11}", marks.replace("s", ".")) == [
        *["ddddddddddd"] * 3,
        "ddddddddd.d",
        "d..dddddd..",
        "d....dddd..",
        ".......dd..",
        "...........",
    ]


def test_the_rules_of_craps_have_every_price_and_edge(client):
    page = read(client, "/tables/dice/rules/")
    for said in (
        "Pass line pays 1:1, edge 1.4141%",
        "Don't come pays 1:1, edge 1.3636%",
        "edge on them is 0%",
        "4, 10 2:1 3× 0.10 5, 9 3:2 4× 0.10 6, 8 6:5 5× 0.10",
        "4, 10 1:2 6× 0.10 5, 9 2:3 6× 0.30 6, 8 5:6 6× 0.30",
        "4, 10 9:5 6.6667% 0.10 5, 9 7:5 4.0000% 0.10 6, 8 7:6 1.5152% 0.30",
        "4, 10 7:1 11.1111% 0.10 6, 8 9:1 9.0909% 0.10",
        "Field 3, 4, 9, 10, 11 1:1 5.5556% 2, 12 2:1 Any seven 7 4:1 16.6667%",
    ):
        assert said in page
