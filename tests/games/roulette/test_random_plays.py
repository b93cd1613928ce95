import pytest

from games.engine.chance import Chance
from games.engine.game import Style
from games.roulette.random_plays import random_play
from games.roulette.rules import RULE_SETS


def first_bets(rules, style, count):
    settings = {"rules": rules, "min_stake": "0.10", "max_stake": "500.00"}
    seen = {"phase": "betting", "settings": settings, "you": {"bets": []}}
    chance = Chance(bytes(32), rules, [])
    return [random_play(seen, style, chance) for _ in range(count)]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_plays_reach_every_kind_of_bet_in_both_forms(rules):
    plays, spots = first_bets(rules, Style(1_00), 100), RULE_SETS[rules].spots
    bets = [bet for play in plays for bet in play.get("bets", [play])]
    assert {spots[bet["spot"]].kind for bet in bets} == {spot.kind for spot in spots.values()}
    assert {"bets" in play for play in plays} == {True, False}


def test_a_sensible_player_stakes_more_on_the_safer_spots():
    spots = RULE_SETS["european"].spots
    plays = first_bets("european", Style(2_00, is_sensible=True), 50)
    stakes = {(spots[bet["spot"]].odds, bet["stake"]) for play in plays for bet in play["bets"]}
    assert stakes == {(35, "2.00"), (17, "2.00"), (8, "2.00"), (2, "6.00"), (1, "10.00")}
