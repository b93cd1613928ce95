"""What a bot sends next: mostly its game's legal plays, and now and then a wrong one."""

from collections import deque

from games.engine.commands import Wager
from games.engine.random_plays import own_turn
from tests.support import plays

OVER_ANY_LIMIT = 50_000_00


class Choices:
    def __init__(self, game, seat, random):
        self.game, self.random, self._is_cash = game, random, plays.is_cash(game)
        self.seat = seat if game.seats and not self._is_cash else None
        self._earlier = deque(maxlen=20)
        self._seated_for = self._last_turn = None

    def sitting(self):
        return {"type": "sit", "seat": self.seat} if self.seat else {"type": "sit"}

    def next_commands(self, seen):
        if turn := own_turn(seen):
            return self._answer(seen, turn)
        if not (command := self._any_command(seen)):
            return []
        if command["type"] in {"leave", "sit_out"} and self._is_cash and self.random.random() < 0.7:
            return []  # or there would seldom be company for a hand
        if command["type"] == "leave":
            if plays.is_machine(self.game):  # it would void a round, which no fault may do
                return []
            self._seated_for = None
        if command["type"] == "sit":
            return [self.sitting()]
        if not issubclass(plays.commands_at(self.game)[command["type"]], Wager):
            return [command]
        # Always the same seat, which the clock may have freed: the checks go by the seats' order.
        if self.seat and self._seated_for != seen["round"]:
            self._seated_for = seen["round"]
            return [self.sitting()]
        if self.random.random() < 0.05:  # so that there are refusals to check
            return [plays.with_amounts(command, OVER_ANY_LIMIT)]
        return [command] * (2 if self.random.random() < 0.2 else 1)

    def quickest_way_out(self, seen):
        """Of a hand at a cash table. A raise makes the others fold."""
        turn, moment = own_turn(seen), seen["round"]
        if not turn:
            play = self.game.random_play(seen, plays.ANY_STYLE, plays.chance_from(self.random))
            return play and play | {"round": moment}
        if self._last_turn == (moment, turn["turn"]):
            return None
        self._last_turn = moment, turn["turn"]
        action = next(each for each in ("fold", "raise", "check") if each in turn["legal"])
        amount = {"amount": seen["view"]["asked"]["least"]} if action == "raise" else {}
        return {"type": "act", "round": moment, "turn": turn["turn"], "action": action, **amount}

    def _answer(self, seen, turn):
        """Once, and one time in ten it leaves the choice to the clock."""
        if self._last_turn == (seen["round"], turn["turn"]):
            return []
        self._last_turn = seen["round"], turn["turn"]
        play = self.game.random_play(seen, plays.ANY_STYLE, plays.chance_from(self.random))
        self._earlier.append(play)
        commands = [play | {"round": seen["round"]}]
        if "amount" in play and self.random.random() < 0.1:
            commands.insert(0, plays.with_amounts(commands[0], OVER_ANY_LIMIT))
        return commands if self.random.random() < 0.9 else []

    def _may_seed(self, seen):
        """On the strength of a stake that stands."""
        if not plays.remembers(self.game) or seen["phase"] != "betting":
            return False
        return seen["you"]["staked"] != "0.00" and not seen["you"]["seeded"]

    def _any_command(self, seen):
        if self._earlier and seen["phase"] == "betting" and self.random.random() < 0.1:
            return self.random.choice(self._earlier) | {"round": seen["round"]}  # legal or not
        if self._may_seed(seen) and self.random.random() < 0.15:  # too rare in the game's own plays
            return {
                "type": "seed",
                "round": seen["round"],
                "seed": f"s{self.random.randrange(999)}",
            }
        command = plays.legal_command(self.game, seen, self.random)
        if command and command["type"] in self.game.commands:
            self._earlier.append(command)
        return command
