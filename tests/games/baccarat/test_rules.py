import random
from itertools import product

import pytest

from core.money import format_amount
from games.baccarat.tableau import deal, total_of
from games.cards.hand import Hand
from games.cards.pack import Pack
from games.catalog import GAMES
from games.engine import records
from tests.games.spots.table import ANA, BO, CY, Table

SPOTS = ["player", "banker", "tie", "player-pair", "banker-pair"]
WORTH = "KA23456789"  # a rank for each number of points

# Down: the banker's two cards. Across: the player's third, from 0 to 9, then a player who stood.
BANKER = [
    "DDDDDDDDDD D",
    "DDDDDDDDDD D",
    "DDDDDDDDDD D",
    "DDDDDDDD-D D",
    "--DDDDDD-- D",
    "----DDDD-- D",
    "------DD-- -",
    "---------- -",
]


def nets(cards, stake="10.00"):
    bets = [{"spot": spot, "stake": stake} for spot in SPOTS]
    scenario = {"rules": "punto-banco", "bets": bets, "cards": cards.split()}
    return GAMES["baccarat"].replay(scenario)


def test_the_whole_table_of_third_cards():
    for player, banker, fifth in product(range(10), repeat=3):
        cards = f"{WORTH[player]}S {WORTH[banker]}H QS JH {WORTH[fifth]}D AC".split()
        players, bankers, rest = cards[0:4:2], cards[1:4:2], cards[4:]
        if player < 8 and banker < 8:
            if player <= 5:
                players.append(rest.pop(0))
            if BANKER[banker][fifth if player <= 5 else -1] == "D":
                bankers.append(rest.pop(0))
        coup = deal(Pack.parse(" ".join(cards)))
        assert [list(map(str, hand)) for hand in (coup.player, coup.banker)] == [players, bankers]
        assert list(map(str, coup.cards)) == cards[: 6 - len(rest)]


def test_an_ace_counts_one_tens_and_pictures_nothing_and_a_hand_its_last_digit():
    hands = [*(f"{rank}S" for rank in "A23456789TJQK"), "9S 8H", "9S 9H 2D"]
    totals = [total_of(Hand.parse(hand).cards) for hand in hands]
    assert totals == [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 7, 0]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("9S 8H KS KH", [10_00, -10_00, -10_00, -10_00, -10_00]),
        ("8S 9H KS KH", [-10_00, 9_50, -10_00, -10_00, -10_00]),
        ("8S 8H KS QH", [0, 0, 80_00, -10_00, -10_00]),
        ("4S 7H 4S KH", [10_00, -10_00, -10_00, 110_00, -10_00]),
        ("9S KH TS KD", [10_00, -10_00, -10_00, -10_00, 110_00]),
        ("4S 9H 4D 9C", [0, 0, 80_00, 110_00, 110_00]),
        ("2S 7H 3S KH 3D", [10_00, -10_00, -10_00, -10_00, -10_00]),  # a third card makes no pair
    ],
)
def test_what_each_spot_pays(cards, expected):
    assert nets(cards) == expected


def test_the_bankers_win_is_rounded_down():
    wins = [nets("8S 9H KS KH", stake)[1] for stake in ("0.10", "0.20", "0.30", "99.90")]
    assert wins == [9, 19, 28, 94_90]


def test_a_result_is_told_with_both_hands():
    table, winners = Table("baccarat"), set()
    for _ in range(40):
        table.open()
        table.bet("player")
        settled = table.draw()
        told, cards = settled.result.headline, settled.record()["cards"]
        player, banker = told["player_cards"], told["banker_cards"]
        assert [player[0], banker[0], player[1], banker[1], *player[2:], *banker[2:]] == cards
        lead = told["player_total"] - told["banker_total"]
        assert told["winner"] == ("player" if lead > 0 else "banker" if lead else "tie")
        assert settled.nets()[ANA] == {"player": 10_00, "banker": -10_00, "tie": 0}[told["winner"]]
        assert ("banker" in told["pairs"]) == (banker[0][0] == banker[1][0])
        winners.add(told["winner"])
    assert len(winners) == 3


def test_no_coup_pays_more_than_the_worst_case_and_some_coup_pays_about_that():
    coups = [
        deal(Pack.parse(f"{player[0]}S {banker[0]}H {player[1]}D {banker[1]}C"))
        for player, banker in product(["44", "99", "8K", "9K", "33", "6K"], repeat=2)
    ]
    luck = random.Random(1)
    for _ in range(60):
        table = Table("baccarat")
        for _ in range(count := luck.randint(1, 8)):
            stake = format_amount(10 * luck.randint(1, 500))
            table.bet(luck.choice(SPOTS), stake, luck.choice([ANA, BO, CY]))
        rules, bets = table.round.state.rules, table.round.state.cloth.in_order
        paid = max(
            sum(max(0, rules.net(bet.spot, bet.stake, coup)) for _guest, bet in bets)
            for coup in coups
        )
        assert 0 <= table.worst_case - paid < count  # each bet is rounded on its own
        settled = table.draw()
        assert sum(settled.nets().values()) <= table.worst_case
        records.verify(table.game, settled.record())
