"""A cash table's seats and stacks, written again. It must import nothing from the casino.

It is told what was acknowledged, each hand's secret, and when the table did something by itself.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import count

from tests.simulation import poker
from tests.simulation.layouts import hundredths

HANDS = {"holdem": poker.Hand}  # by game. One that is played for cash must bring its own.


class Mismatch(AssertionError):
    """The casino's books are not the model's."""


@dataclass
class Place:
    number: int
    sits_out: bool = False
    is_leaving: bool = False


class CashTable:
    def __init__(self, game, settings, book):
        """`book` is told of each movement: its player, its kind, its amount, and any round."""
        self.settings, self._new_hand, self._book = settings, HANDS[game], book
        self.places, self.stacks = {}, Counter()
        self.hands, self.hand = {}, None  # all of them by their rounds, and one that is not over
        self._staked, self._memory, self._to_remember = Counter(), None, None

    def is_in_the_hand(self, player):
        return bool(self.hand) and player in self.hand.players

    def willing(self):
        places = self.places.items()
        return [p for p, at in places if self.stacks[p] and not (at.sits_out or at.is_leaving)]

    def objections(self, player, command, chips, is_closing):
        kind, is_seated = command["type"], player in self.places
        reasons = {"not_seated": kind in {"seed", "sit_out", "sit_in"} and not is_seated}
        if kind in {"sit", "insert"}:
            reasons["round_closed"] = is_closing
            reasons["not_seated"] = not is_seated and len(self.places) == self.settings["seats"]
        if kind == "insert":
            least, most = (hundredths(self.settings[f"{end}_buy_in"]) for end in ("min", "max"))
            amount, stack = hundredths(command["amount"]), self.stacks[player]
            reasons["illegal_action"] = self.is_in_the_hand(player)
            reasons["outside_limits"] = stack + amount > most or (not stack and amount < least)
            reasons["insufficient_chips"] = amount > chips
        if kind in {"seed", "act"}:
            is_in_time = self.hand and self.hand.id == command["round"]
            reasons["round_closed"] = not is_in_time
            reasons["illegal_action"] = is_in_time and not self.hand.allows(player, command)
        return {code for code, holds in reasons.items() if holds}

    # What players do

    def take(self, player, command):
        match command["type"]:
            case "sit":
                self._seat(player)
            case "insert":
                self._seat(player)
                self._move(player, "insert", hundredths(command["amount"]))
            case "sit_in":
                self._seat(player).sits_out = False
            case "sit_out":
                self.places[player].sits_out = True
            case "leave":
                self.places.get(player, Place(0)).is_leaving = True
            case _:
                self.hand.take(player, command)
                self._square_up()

    def show_out(self, player, is_being_shown=False):
        if self.is_in_the_hand(player) or (is_being_shown and player in self.places):
            self.places[player].is_leaving = True
        elif player in self.places:
            self._send_home(player)

    def void(self):
        self.hand.void()
        self._square_up()

    # What the table does

    def follow(self, round_id, secret, player, move):
        """One of its own moves, as its log has it."""
        match move["type"]:
            case "dealt_in":
                if round_id not in self.hands:
                    self._open(round_id, secret)
                due = self.places[player].number, self.hand.brought.get(player)
                _hold(f"{player} in {round_id}", (move["seat"], hundredths(move["stack"])), due)
            case "time_up":
                _hold("the hand whose clock ran out", round_id, self.hand and self.hand.id)
                self.places.get(self.hand.speaker, Place(0)).sits_out = True
                self.hand.time_up()
                self._square_up()
            case "unseated":
                _hold(f"{player}, sent home, being in a hand", self.is_in_the_hand(player), False)
                _hold(f"{player} leaving", move["cause"] == "left", self.places[player].is_leaving)
                _hold(f"the stack of {player}", hundredths(move["amount"]), self.stacks[player])
                self._send_home(player)

    def check_record(self, round_id, record):
        hand = self.hands[round_id]
        _hold(f"{round_id} being over", True, hand.is_over)
        record = record | {name: [*map(hundredths, record[name])] for name in ("stacks", "net")}
        _hold(f"the sum of the nets of {round_id}", sum(record["net"]), 0)
        for name, due in hand.record().items():
            _hold(f"{name} in the record of {round_id}", record.get(name), due)

    def _open(self, round_id, secret):
        _hold(f"a hand that goes on as {round_id} opens", None, self.hand and self.hand.id)
        by_seat = {self.places[player].number: player for player in self.willing()}
        _hold(f"{round_id} having company", True, len(by_seat) >= 2)
        seats, self._to_remember = self._new_hand.line_up(by_seat, self._memory)
        stacks = {by_seat[seat]: self.stacks[by_seat[seat]] for seat in seats}
        self.hand = self.hands[round_id] = self._new_hand(round_id, secret, self.settings, stacks)

    def _seat(self, player):
        taken = {place.number for place in self.places.values()}
        place = self.places.setdefault(player, Place(next(n for n in count(1) if n not in taken)))
        place.is_leaving = False
        return place

    def _send_home(self, player):
        del self.places[player]
        self._move(player, "collect", self.stacks[player])

    def _square_up(self):
        hand = self.hand
        for player in hand.players:
            more = hand.put_in[player] - self._staked[player]
            self._move(player, "stake" if more > 0 else "refund", abs(more), hand.id)
            self._move(player, "payout", hand.won[player], hand.id)
        self._staked = Counter() if hand.is_over else hand.put_in.copy()
        if hand.is_over:
            self.hand, self._memory = None, self._memory if hand.is_void else self._to_remember

    def _move(self, player, kind, amount, round_id=""):
        if amount:
            self.stacks[player] += -amount if kind in {"stake", "collect"} else amount
            self._book(player, kind, amount, round_id)


def _hold(what, found, due):
    if found != due:
        raise Mismatch(f"{what}: found {found}, but by the model it is {due}")
