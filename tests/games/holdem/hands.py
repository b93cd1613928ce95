"""Hands of hold'em with no database: as scenarios, and live through `RoundState`."""

from core.money import format_amount, parse_amount
from games.catalog import GAMES
from games.engine.commands import Seed
from games.engine.game import Attempt, Funds, Guest
from games.engine.remembering import Inheritance
from games.engine.rounds import RoundState
from games.holdem.betting import Betting
from games.holdem.scenarios import read_action
from games.holdem.schema import Decide, HoldemSettings

HOLDEM = GAMES["holdem"]
SECRET = bytes(range(32))
NAMES = ["Ana", "Ben", "Cai", "Dee", "Eva", "Flo", "Gil", "Hal", "Ida"]
GUESTS = {seat: Guest(100 + seat, name) for seat, name in enumerate(NAMES, 1)}  # by seat
NO_FUNDS = Funds(0, 0, 0)  # a hand never asks for any


def listed(actions):
    return actions.split(", ") if actions else []


def scenario(stacks, actions, holes=None, board="", **more):
    """`holes` is such as "AS AH, -, KS KH". The blinds are 0.50 and 1.00."""
    shown = listed(holes) or ["-"] * len(stacks.split())
    return {
        "game": "holdem",
        "rules": "no-limit",
        "blinds": ["0.50", "1.00"],
        "stacks": stacks.split(),
        "holes": [None if hole == "-" else hole.split() for hole in shown],
        "board": board.split(),
        "actions": listed(actions),
        **more,
    }


def nets(*parts, **more):
    return " ".join(map(format_amount, HOLDEM.replay(scenario(*parts, **more))))


def betting_after(stacks, actions=""):
    betting = Betting.begin([*map(parse_amount, stacks.split())], 50, 100)
    for decision in map(read_action, listed(actions)):
        betting.check(decision)
        betting = betting.after(decision)
        if betting.speaker is None and not betting.is_over:
            betting = betting.on_the_next_street()
    return betting


class LiveHand:
    """`stacks` are in hundredths, by seat. `steps` has each step that was taken."""

    def __init__(self, stacks, memory=None, secret=SECRET, game=HOLDEM, **settings):
        state = RoundState.open(game, HoldemSettings.read(settings), "poker-1", secret)
        self.round, self.steps = state.inheriting(Inheritance(memory or {}, {})), []
        for seat, stack in stacks.items():
            self.round = self.round.dealing_in(GUESTS[seat], seat, stack)

    @property
    def hand(self):
        return self.round.state

    @property
    def clock(self):
        return HOLDEM.clock(self.hand)

    @property
    def events(self):
        return [event for step in self.steps for event in step.events]

    def view(self, seat=None):
        return HOLDEM.view(self.hand, GUESTS.get(seat))

    def seed(self, seat, seed):
        play = Seed.read({"type": "seed", "id": "s", "round": "poker-1", "seed": seed})
        return self._play(GUESTS[seat], play)

    def act(self, actions, seat=None, turn=None):
        """By whoever's turn it is, unless a seat is given."""
        for text in listed(actions):
            action, _, amount = text.partition(" ")
            fields = {"turn": turn or self.hand.turn, "action": action, "amount": amount or None}
            play = Decide.read({"type": "act", "id": "a", "round": "poker-1", **fields})
            self._play(GUESTS[seat or self.hand.speaker.seat], play)
        return self

    def time_up(self):
        return self._take(*self.round.after_time_up())

    def set_away(self, seat, *, is_away=True):
        self.round = self.round.setting_away(GUESTS[seat], is_away=is_away)
        return self

    def _play(self, guest, play):
        self.round.check(attempt := Attempt(guest, play), NO_FUNDS)
        return self._take(*self.round.after(attempt))

    def _take(self, after, step):
        self.round = after
        self.steps.append(step)
        return self


def dealt(*stacks, **options):
    """Seats 1, 2, … from the button's left, with their cards."""
    last_big_blind = 1 if len(stacks) > 2 else 0
    return LiveHand(dict(enumerate(stacks, 1)), {"big_blind": last_big_blind}, **options).time_up()
