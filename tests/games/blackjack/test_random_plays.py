from games.blackjack.random_plays import random_play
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


def test_nobody_bets_where_sitters_and_the_bets_of_leavers_hold_every_seat():
    *sitters, leaver = [{"seat": seat, "player": f"Guest{seat}"} for seat in range(1, 8)]

    def play_beside(boxes):
        seen = {
            "phase": "betting",
            "settings": {"min_stake": "1.00", "max_stake": "1.00"},
            "seats": {"players": sitters},
            "view": {"boxes": boxes},
            "you": {"player": "Ana", "bets": []},
        }
        return random_play(seen, Style(1_00), Chance(bytes(32), "plays", []))

    assert play_beside([]) == {"type": "bet", "stake": "1.00"}
    assert play_beside([leaver]) is None
