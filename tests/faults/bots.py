"""Players on real sockets, who behave as docs/socket.md asks of a client."""

import itertools
import json
import threading
import time
from collections import Counter
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.faults.account import AT_CASHIER, AT_THE_NIGHT
from tests.faults.amounts import Movement, hundredths, written
from tests.faults.choices import Choices
from tests.faults.page import Page
from tests.simulation.overheard import EVERYONE
from tests.support.plays import is_cash, is_sealed, remembers

SEND_AGAIN = {"unavailable", "rate_limited"}
FAIR_REFUSALS = {
    "round_closed", "illegal_action", "outside_limits", "insufficient_credit", "not_seated",
}  # fmt: skip
FOR_ONE_PLAYER = {"snapshot", "you", "hole"}
RETRY_SECONDS = 0.25
PING_SECONDS = 5
SLOWNESS = {"baccarat": 2.5}  # it takes its bets with roulette's code, so few need be sent


class Actor(threading.Thread):
    """Acts while `is_playing`. Otherwise it only sees its unanswered commands through."""

    def __init__(self, name, random):
        super().__init__(name=name, daemon=True)
        self.random, self.tally, self.complaints = random, Counter(), []
        self.is_playing = False
        self.told_away = 0.0  # when a command last got `unavailable`, or a 503
        self.probe = None  # the entry of the command that `ask_for_probe` asked for
        self._wants_probe = False
        self._deciding, self._leaving = threading.Lock(), threading.Event()
        self._unanswered = {}

    def ask_for_probe(self):
        """Have it send one new command that must be written, whatever else it is doing."""
        with self._deciding:
            self.probe, self._wants_probe = None, True

    def knows_of_outage(self, since):
        return self.told_away > since

    def is_at_rest(self):
        with self._deciding:
            return not (self.is_playing or self._wants_probe or self._unanswered)

    def leave(self):
        self._leaving.set()

    def run(self):
        try:
            while not self._leaving.is_set():
                self.carry_on()
        except Exception as error:
            self.complaints.append(f"{self.name} broke down: {error!r}")
            raise


class Bot(Actor):
    def __init__(self, account, random, visitor, game, seat, table=None):
        super().__init__(account.player, random)
        self.game, self.visitor, self.account = game.name, visitor, account
        self.table = table or game.name
        self.page, self.situations_seen = Page(game), set()
        self.told_cards_again = []  # the round of each snapshot that had them
        self._choices = Choices(game, seat, random)
        self._session = visitor.http.cookies["sessionid"]
        self.remembers, self._slowness = remembers(game), SLOWNESS.get(game.name, 1)
        self.is_cash, self._is_sealed = is_cash(game), is_sealed(game)
        # There a spot opens and closes with each result, which a page may not have heard yet.
        self._fair_refusals = FAIR_REFUSALS | ({"invalid_spot"} if self.remembers else set())
        self._may_hang_up, self._wants_to_stand_up = True, False
        self._is_ending_its_hand = False
        self.is_connected, self.is_served, self.has_gap = False, True, False
        self.seq, self.version, self.chips = 0, -1, 0
        self._ids = (f"c{number}" for number in itertools.count(1))
        self._send_at = {}  # of the unanswered commands that are not on their way
        self._think_until = self._ping_at = 0

    @property
    def phase(self):
        return self.page.seen["phase"]

    @property
    def has_clock(self):
        return bool(self.page.seen["clock"])

    @property
    def situation(self):
        is_waiting = self.phase == "betting" and not self.has_clock
        return self.game, "waiting" if is_waiting else self.phase

    @property
    def idle_phase(self):
        """Its table's, when nobody plays."""
        return "waiting" if self.is_cash else "betting"

    @property
    def hand_held(self):
        """The sealed round in which it has been told its cards, while that goes on."""
        seen = self.page.seen
        is_on = self._is_sealed and self.phase not in {None, "settled"}
        return seen["round"] if is_on and self.account.overheard.holes.get(seen["round"]) else None

    def knows_of_outage(self, since):
        if self.has_gap:  # its socket is closed instead, since no snapshot can be made
            return not self.is_connected
        return super().knows_of_outage(since) and not self.is_served

    def stand_up(self):
        """Where stakes or stacks stay, so that the table plays out only what it must."""
        with self._deciding:
            self._wants_to_stand_up = (self.remembers or self.is_cash) and self.is_alive()

    def is_at_rest(self):
        return not (self._wants_to_stand_up or self._is_ending_its_hand) and super().is_at_rest()

    def allow_hanging_up(self, may):
        with self._deciding:
            self._may_hang_up = may

    def lag(self, seq, chips):
        """How it is behind the table's latest event and its true chips, if it is."""
        if not (self.is_connected and self.is_served):
            return "it has not heard that the casino is back"
        if self.has_gap or self.seq != seq:
            return f"it has a gap, or is at event {self.seq} of {seq}"
        if self.chips != chips:
            return f"it was told {written(self.chips)} in chips, not {written(chips)}"
        return None

    def carry_on(self):
        url = self.visitor.url
        try:
            with connect(
                f"{url.replace('http', 'ws')}/ws/tables/{self.table}/",
                origin=url,
                additional_headers={"Cookie": f"sessionid={self._session}"},
                proxy=None,
                max_queue=None,
                ping_interval=None,
                close_timeout=0.2,
            ) as socket:
                self._play_on(socket)
        except (OSError, WebSocketException):
            self.is_connected = False
            self._leaving.wait(RETRY_SECONDS)
        self.is_connected = False

    def _play_on(self, socket):
        self.tally["sockets"] += 1
        self.tally["resent unanswered"] += len(self._unanswered)
        self._send_at = dict.fromkeys(self._unanswered, 0)
        while not self._leaving.is_set():
            with suppress(TimeoutError):
                self._hear(json.loads(socket.recv(self._time_to_listen())), socket)
                while True:  # the rest of what came with it, so as not to play on half a change
                    self._hear(json.loads(socket.recv(0.002)), socket)
            if self.is_connected:
                self._decide()
                if self._send_due(socket) and self._hangs_up():
                    return

    def _time_to_listen(self):
        """Before it next has anything to do, since many bots that poll would load the machine."""
        if self.is_playing and not self._unanswered:
            return min(0.1, max(0.01, self._think_until - time.monotonic()))
        return 0.1

    def _hangs_up(self):
        """Now and then, with a command on its way, as a phone in a lift does."""
        with self._deciding:
            if self.is_playing and self._may_hang_up and self.random.random() < 0.03:
                self.is_connected = False
            return not self.is_connected

    def _decide(self):
        with self._deciding:
            if self._wants_probe:
                self.probe, self._wants_probe = self._issue(self._choices.sitting()), False
            if self._wants_to_stand_up and not self._unanswered:
                self._issue({"type": "leave"})
                self._is_ending_its_hand, self._wants_to_stand_up = self.is_cash, False
            if self._is_ending_its_hand and not self._unanswered:
                self._end_its_hand()
            if self._unanswered or not self.is_playing or time.monotonic() < self._think_until:
                return
            self._think_until = time.monotonic() + self.random.uniform(0.05, 0.25) * self._slowness
            if self.random.random() < 0.05:
                self._repeat_an_old_one()
            else:
                for command in self._choices.next_commands(self.page.seen):
                    self._issue(command)

    def _end_its_hand(self):
        """The clock would, turn by turn, but it has had its share of that during the fault."""
        if self.phase == "settled" or not self.page.seen["you"]["in_hand"]:
            self._is_ending_its_hand = False
        elif command := self._choices.quickest_way_out(self.page.seen):
            self._issue(command)

    def _issue(self, command):
        name = next(self._ids)
        self._unanswered[name], self._send_at[name] = self.account.enter(command | {"id": name}), 0
        return self._unanswered[name]

    def _repeat_an_old_one(self):
        by_http = {*AT_CASHIER, *AT_THE_NIGHT}
        if old := [each for each in self.account.acknowledged() if each["type"] not in by_http]:
            name = self.random.choice(old[-30:])["id"]
            self._unanswered[name], self._send_at[name] = self.account.entries[name], 0
            self.tally["resent acknowledged"] += 1

    def _send_due(self, socket):
        now = time.monotonic()
        due = [name for name, moment in self._send_at.items() if moment <= now]
        for name in due:
            del self._send_at[name]
            socket.send(json.dumps(self._unanswered[name].command))
        if now >= self._ping_at:
            self._ping_at = now + PING_SECONDS
            socket.send('{"type": "ping"}')
        return bool(due)

    def _hear(self, message, socket):
        kind = message["type"]
        if self._is_sealed:
            self.account.overheard.hear(message, self.name if kind in FOR_ONE_PLAYER else EVERYONE)
        if kind == "snapshot":
            self._take_snapshot(message)
        elif "seq" in message:
            self._count(message, socket)
        if kind in {"ack", "refused"}:
            self._take_answer(message)
        elif kind == "service":
            self.is_served = message["available"]
        elif kind == "released":
            amount = hundredths(message["amount"])
            self.account.releases.append(Movement("refund", amount, message["round"]))
        elif kind == "you":
            self._take_nets(message["round"], message)
        elif kind in {"dismissed", "voided", "closed"}:
            self.complaints.append(f"{self.name} was sent {message}")
        self._follow_round(message)
        if "version" in message:
            self._take_balance(message)

    def _take_snapshot(self, snapshot):
        if snapshot["seq"] < self.seq:
            self.complaints.append(f"{self.name} saw seq go back: {self.seq}, {snapshot['seq']}")
        self.seq, self.has_gap, self.is_connected = snapshot["seq"], False, True
        self.is_served = True
        self.told_cards_again += [snapshot["round"]] if "salts" in snapshot["you"] else []
        self._take_balance(snapshot["you"])
        self._take_nets(snapshot["round"], snapshot["you"])
        if last := snapshot["you"]["last"]:
            self.account.lasts.add((last["round"], hundredths(last["net"])))

    def _take_nets(self, round_id, you):
        for bet in you.get("bets", ()):
            if "net" in bet:
                stake, net = hundredths(bet["stake"]), hundredths(bet["net"])
                self.account.nets.add((round_id, bet["id"], bet["spot"], stake, net))

    def _count(self, event, socket):
        if event["seq"] <= self.seq:
            self.complaints.append(f"{self.name} heard event {event['seq']} after {self.seq}")
        elif event["seq"] > self.seq + 1:
            self.tally["gaps"] += 1
            self.has_gap = True
            socket.send('{"type": "sync"}')
        self.seq = event["seq"]

    def _take_balance(self, balance):
        if balance["version"] > self.version:
            self.version, self.chips = balance["version"], hundredths(balance["chips"])

    def _take_answer(self, answer):
        name, error = answer["id"], answer.get("error")
        if not (entry := self._unanswered.get(name)):
            self.complaints.append(f"{self.name} got an answer that was not owed: {answer}")
        elif error in SEND_AGAIN:
            if error == "unavailable":
                self.told_away = time.monotonic()
            self.tally["resent unanswered"] += 1
            self._send_at[name] = time.monotonic() + RETRY_SECONDS
        else:
            if error and (entry.acknowledged or error not in self._fair_refusals):
                self.complaints.append(f"{self.name} should not have got {answer} for {entry}")
            if error:
                entry.refused = error
            else:
                entry.acknowledged = entry.acknowledged or time.monotonic()
            del self._unanswered[name]

    def _follow_round(self, message):
        self.page.follow(message)
        self.situations_seen.add(self.situation)
        is_result = message["type"] == "settled"
        if is_result and self.account.results.setdefault(message["round"], message) is not message:
            self.complaints.append(f"{self.name} heard {message['round']} settle twice")
