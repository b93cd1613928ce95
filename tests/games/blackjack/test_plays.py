from games.blackjack.plays import random_play
from games.blackjack.rules import Action
from games.engine.chance import Chance
from games.engine.game import Style


def actions_chosen(style, legal, hint):
    turns = [
        {"turn": 1, "player": "Ben", "legal": []},
        {"turn": 2, "player": "Ana", "legal": legal},
    ]
    seen = {"turns": turns, "you": {"player": "Ana", "hint": {"turn": 2, "plays": hint}}}
    chance = Chance(bytes(32), "plays", [])
    return {random_play(seen, style, chance)["action"] for _ in range(50)}


def test_plays_reach_every_action():
    assert actions_chosen(Style(1_00), [*Action], hint=["hit"]) == set(Action)


def test_a_sensible_player_takes_the_best_hint_that_their_chips_cover():
    sensible = Style(1_00, is_sensible=True)
    assert actions_chosen(sensible, ["hit", "stand", "double"], ["double", "hit"]) == {"double"}
    assert actions_chosen(sensible, ["hit", "stand"], ["double", "hit"]) == {"hit"}
