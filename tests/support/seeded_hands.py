"""Hands of hold'em, played at random in memory by the live game's own steps."""

import random

from core.money import format_amount
from games.catalog import GAMES
from games.engine.game import Guest
from games.engine.remembering import Inheritance
from games.engine.rounds import RoundState
from games.log import after

GAME = GAMES["holdem"]


def dealt(stacks, blinds=(50, 100), seed=0):
    """`stacks` are from the button's left, and so are the players: P1, P2 and so on."""
    small, big = map(format_amount, blinds)
    settings = GAME.settings.read({"small_blind": small, "big_blind": big, "seats": 9})
    state = RoundState.open(GAME, settings, f"poker-{seed}", random.Random(seed).randbytes(32))
    state = state.inheriting(Inheritance({"big_blind": int(len(stacks) > 2)}, {}))
    guests = [Guest(seat, f"P{seat}") for seat in range(1, len(stacks) + 1)]
    for guest, stack in zip(guests, stacks, strict=True):
        state = state.dealing_in(guest, guest.id, stack)
    for guest in guests:
        state = _play(state, guest, type="seed", seed=f"s{guest.id}")
    return state


def acting(state, *actions):
    """As a scenario writes them."""
    for text in actions:
        action, _, amount = text.partition(" ")
        play = {"turn": state.state.turn, "action": action} | ({"amount": amount} if amount else {})
        state = _play(state, state.state.speaker.guest, type="act", **play)
    return state


def random_hand(seed):
    """With many short stacks, short blinds and all-ins."""
    chance = random.Random(seed)
    blinds = chance.choice([(50, 100), (50, 100), (33, 67), (100, 100)])
    depths = chance.choices([120, 600, 5000], [1, 2, 3], k=chance.randint(2, 9))
    state = dealt([chance.randint(1, depth) for depth in depths], blinds, seed)
    while not state.result:
        choices = state.state.betting.choices
        action = chance.choice([*choices.verbs, "call" if choices.call else "check"])
        if action == "raise":
            least, most = choices.raises[0], choices.raises[-1]
            total = chance.choice([least, least, most, chance.choice(choices.raises)])
            action = f"raise {format_amount(total)}"
        state = acting(state, action)
    return state


def _play(state, guest, **body):
    return after(state, guest, {"id": "play", "round": state.id, **body})[0]
