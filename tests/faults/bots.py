"""Players on real sockets, who behave as docs/socket.md asks of a client."""

import itertools
import json
import threading
import time
from collections import Counter
from contextlib import suppress

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.faults.account import AT_CASHIER, SPOTS, Account
from tests.faults.floor import BLACKJACK, PRICE, ROULETTE, SLOTS, hundredths, written

SEND_AGAIN = {"unavailable", "rate_limited"}
FAIR_REFUSALS = {
    "round_closed", "illegal_action", "outside_limits", "insufficient_credit", "not_seated",
}  # fmt: skip
RETRY_SECONDS = 0.25
PING_SECONDS = 5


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
    game: str

    def __init__(self, name, random, visitor):
        super().__init__(name, random)
        self.visitor, self.account = visitor, Account(name, self.game)
        self._session = visitor.http.cookies["sessionid"]
        self._may_hang_up = True
        self.is_connected, self.is_served, self.has_gap = False, True, False
        self.seq, self.version, self.chips = 0, -1, 0
        self.round = self.phase = None
        self.has_clock, self.turns = False, []
        self._ids = (f"c{number}" for number in itertools.count(1))
        self._send_at = {}  # of the unanswered commands that are not on their way
        self._think_until = self._ping_at = 0

    @property
    def situation(self):
        is_waiting = self.phase == "betting" and not self.has_clock
        return self.game, "waiting" if is_waiting else self.phase

    def knows_of_outage(self, since):
        if self.has_gap:  # its socket is closed instead, since no snapshot can be made
            return not self.is_connected
        return super().knows_of_outage(since) and not self.is_served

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

    def choose(self):
        """The next commands, given all that it has heard."""
        raise NotImplementedError

    def sitting(self):
        return {"type": "sit"}

    def carry_on(self):
        url = self.visitor.url
        try:
            with connect(
                f"{url.replace('http', 'ws')}/ws/tables/{self.game}/",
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
                self._hear(json.loads(socket.recv(0.03)), socket)
            if self.is_connected:
                self._decide()
                if self._send_due(socket) and self._hangs_up():
                    return

    def _hangs_up(self):
        """Now and then, with a command on its way, as a phone in a lift does."""
        with self._deciding:
            if self.is_playing and self._may_hang_up and self.random.random() < 0.03:
                self.is_connected = False
            return not self.is_connected

    def _decide(self):
        with self._deciding:
            if self._wants_probe:
                self.probe, self._wants_probe = self._issue(self.sitting()), False
            if self._unanswered or not self.is_playing or time.monotonic() < self._think_until:
                return
            self._think_until = time.monotonic() + self.random.uniform(0.05, 0.25)
            if self.random.random() < 0.05:
                self._repeat_an_old_one()
            else:
                for command in self.choose():
                    self._issue(command)

    def _issue(self, command):
        name = next(self._ids)
        self._unanswered[name], self._send_at[name] = self.account.enter(command | {"id": name}), 0
        return self._unanswered[name]

    def _repeat_an_old_one(self):
        if old := [each for each in self.account.acknowledged() if each["type"] not in AT_CASHIER]:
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
        if kind == "snapshot":
            self._take_snapshot(message)
        elif "seq" in message:
            self._count(message, socket)
        if kind in {"ack", "refused"}:
            self._take_answer(message)
        elif kind == "service":
            self.is_served = message["available"]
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
        self._take_balance(snapshot["you"])
        if last := snapshot["you"]["last"]:
            self.account.lasts.add((last["round"], hundredths(last["net"])))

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
            if error and (entry.acknowledged or error not in FAIR_REFUSALS):
                self.complaints.append(f"{self.name} should not have got {answer} for {entry}")
            if error:
                entry.refused = error
            else:
                entry.acknowledged = entry.acknowledged or time.monotonic()
            del self._unanswered[name]

    def _follow_round(self, message):
        match message["type"]:
            case "snapshot":
                self.round, self.phase = message["round"], message["phase"]
                self.has_clock, self.turns = bool(message["clock"]), message.get("turns", [])
            case "opened":
                self.round, self.phase = message["round"], "betting"
                self.has_clock, self.turns = False, []
            case "clock":
                self.has_clock = bool(message["clock"])
            case "totals" if message["round"] == self.round:
                self.phase, self.turns = message["phase"], message["turns"]
            case "settled":
                self.phase, self.turns = "settled", []
                if self.account.results.setdefault(message["round"], message) is not message:
                    self.complaints.append(f"{self.name} heard {message['round']} settle twice")

    def _for_round(self, kind, **fields):
        return {"type": kind, "round": self.round, **fields}

    def _sent_for_round(self, kind):
        latest = list(self.account.entries.values())[-50:]
        wanted = (kind, self.round)
        return [e for e in latest if (e.command["type"], e.command.get("round")) == wanted]

    def _stake(self):
        """One in twenty is over the table's limit, so that there are refusals to check."""
        return written(600_00 if self.random.random() < 0.05 else self.random.randint(5, 50) * 20)


class RouletteBot(Bot):
    game = ROULETTE

    def choose(self):
        # With no clock there is no stake, and being ready would end nothing.
        if self.phase != "betting" or (self.has_clock and self._sent_for_round("ready")):
            return []
        bets = [each for each in self._sent_for_round("bet") if each.acknowledged]
        if bets and self.random.random() < 0.2:
            return [self._for_round("withdraw", bet=self.random.choice(bets).command["id"])]
        if bets and self.random.random() < 0.4:
            return [self._for_round("ready")]
        spots = self.random.sample(list(SPOTS), self.random.randint(1, 2))
        return [self._for_round("bet", spot=spot, stake=self._stake()) for spot in spots]


class BlackjackBot(Bot):
    game = BLACKJACK

    def __init__(self, name, random, visitor, seat):
        super().__init__(name, random, visitor)
        self.seat, self._seated_for, self._last_turn = seat, None, None

    def sitting(self):
        return {"type": "sit", "seat": self.seat}

    def choose(self):
        if self.phase == "betting":
            if self._seated_for != self.round:  # the clock may have freed its seat
                self._seated_for = self.round
                return [self.sitting()]
            if all(each.refused for each in self._sent_for_round("bet")):
                return [self._for_round("bet", stake=self._stake())]
            return [] if self._sent_for_round("ready") else [self._for_round("ready")]
        for turn in self.turns:
            if turn["player"] == self.name and self._last_turn != (self.round, turn["turn"]):
                self._last_turn = self.round, turn["turn"]
                if self.random.random() < 0.9:  # or it leaves the choice to the clock
                    action = self.random.choice(turn["legal"])
                    return [self._for_round("act", turn=turn["turn"], action=action)]
        return []


class SlotsBot(Bot):
    game = SLOTS

    def choose(self):
        if self.phase != "betting":
            return []
        plays, roll = self._sent_for_round("play"), self.random.random()
        if roll < 0.1:
            return [{"type": "collect"}]
        if roll < 0.2 or (plays and plays[-1].refused and roll < 0.7):
            return [{"type": "insert", "amount": written(PRICE * self.random.randint(2, 12))}]
        return [self._for_round("play")]
