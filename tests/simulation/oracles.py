"""Some games' rules, written again for the model. It must import nothing from the casino.

Each brings the tables that it knows the rules of. Any other game is left to `by_replay`.
"""

from collections import Counter

from tests.simulation import payouts
from tests.simulation.layouts import BaccaratLayout, CrapsLayout, bets_in, hundredths, on_spot

MAX_STAKE, PRICE = 50_00, 1_00
LIMITS = {"min_stake": "0.10", "max_stake": "50.00"}


class Oracle:
    rare_action = None  # taken whenever it is offered
    layout = None  # if it follows each bet

    def __init__(self, settings):
        self.settings = settings

    def stakes(self, round_):
        """What each player has at stake."""
        raise NotImplementedError

    def returned(self, round_, record, house):
        """What comes back to each, stakes included. `house` is what pays, before the round."""
        raise NotImplementedError

    def carry_over(self, round_, record):
        """What stands for each in the next round, now that this one is settled or void."""
        return Counter()

    def objections(self, round_, player, command, means, house):
        """The game's reasons to refuse a play that comes in time."""
        after = round_.after(player, command)
        price = self.stakes(after)[player] - self.stakes(round_)[player]
        lack = "insufficient_credit" if round_.is_at_a_machine else "insufficient_chips"
        reasons = {lack: price > means, "outside_limits": self.is_over_the_limit(after, player)}
        return {code for code, holds in reasons.items() if holds}

    def is_over_the_limit(self, round_, player):
        return False


class RouletteOracle(Oracle):
    tables = {"wheel": {"rules": "house", **LIMITS}, "french": {"rules": "french", **LIMITS}}

    def stakes(self, round_):
        return _totals((player, stake) for player, _spot, stake in self._bets(round_))

    def is_over_the_limit(self, round_, player):
        own = _totals((spot, stake) for who, spot, stake in self._bets(round_) if who == player)
        return any(total > MAX_STAKE for total in own.values())

    def returned(self, round_, record, house):
        rules, pocket = self.settings["rules"], int(record["pocket"])
        return _totals(
            (player, payouts.roulette(rules, spot, stake, pocket))
            for player, spot, stake in self._bets(round_)
        )

    def _bets(self, round_):
        for player, command in round_.bets.values():
            for bet in command.get("bets", [command]):
                yield player, bet["spot"], hundredths(bet["stake"])


class BlackjackOracle(Oracle):
    tables = {"twenty-one": {"rules": "house", **LIMITS}, "classic": {"rules": "classic", **LIMITS}}
    rare_action = "split"

    def stakes(self, round_):
        first, halves = self._first_stakes(round_), {"double": 2, "split": 2, "insure": 1}
        return first + _totals(
            (player, first[player] * halves.get(command["action"], 0) // 2)
            for player, command in round_.choices
        )

    def is_over_the_limit(self, round_, player):
        return self._first_stakes(round_)[player] > MAX_STAKE

    def returned(self, round_, record, house):
        timeouts, first = record.get("timeouts", ()), self._first_stakes(round_)
        chosen = [action for at, action in enumerate(record["actions"]) if at not in timeouts]
        acknowledged = [command["action"] for _player, command in round_.choices]
        assert sorted(chosen) == sorted(acknowledged), "the choices are not those acknowledged"
        players = sorted(first, key=round_.seats.get)
        stakes = [first[player] for player in players]
        paid = payouts.blackjack(self.settings["rules"], stakes, record["cards"], record["actions"])
        return dict(zip(players, paid, strict=True))

    def _first_stakes(self, round_):
        return _totals((player, hundredths(bet["stake"])) for player, bet in round_.bets.values())


class SlotsOracle(Oracle):
    tables = {
        "machine": {
            "cells": 1,
            "mode": "conservative",
            "price": "1.00",
            "takings": "2.00",
            "prizes": [
                {"combination": [fruit], "amount": f"{amount / 100:.2f}"}
                for fruit, amount in payouts.PRIZES.items()
            ],
        }
    }
    last_granted = None

    def stakes(self, round_):
        return _totals((player, PRICE) for player, _play in round_.bets.values())

    def returned(self, round_, record, house):
        (player,), fruit = self.stakes(round_), record["plays"][0][0]
        prize = payouts.conservative_machine(fruit, house + PRICE, self.last_granted)
        self.last_granted = fruit if prize else self.last_granted
        return {player: prize}


class LayoutOracle(Oracle):
    """It lasts as long as its table, and so may the bets on its layout."""

    def __init__(self, settings):
        super().__init__(settings)
        self.layout = self.new_layout()

    def stakes(self, round_):
        return self.layout.stakes()

    def returned(self, round_, record, house):
        assert record["seeds"] == [*round_.seeds.values()], "the seeds are not those acknowledged"
        return self.layout.settle(round_.id, record)

    def carry_over(self, round_, record):
        if record.get("void"):
            self.layout.void(round_.id)
        return self.layout.stakes()

    def objections(self, round_, player, command, means, house):
        layout, own = self.layout, self.layout.of(player)
        if command["type"] == "seed":
            return set() if own and player not in round_.seeds else {"illegal_action"}
        if command["type"] == "withdraw":
            named = layout.named(player, command)
            return set() if named and not any(map(layout.is_bound, named)) else {"illegal_action"}
        bets = bets_in(player, command)
        reasons = {
            "insufficient_chips": sum(bet.stake for bet in bets) > means,
            "outside_limits": any(on_spot(bet.spot, own + bets) > MAX_STAKE for bet in bets),
        }
        return layout.objections(player, bets) | {code for code in reasons if reasons[code]}


class BaccaratOracle(LayoutOracle):
    tables = {"punto-banco": {"rules": "punto-banco", **LIMITS}}
    new_layout = BaccaratLayout


class CrapsOracle(LayoutOracle):
    tables = {"dice": {"rules": "standard", **LIMITS}}
    new_layout = CrapsLayout


def _totals(amounts):
    totals = Counter()
    for key, amount in amounts:
        totals[key] += amount
    return totals


ORACLES = {
    "roulette": RouletteOracle,
    "blackjack": BlackjackOracle,
    "slots": SlotsOracle,
    "baccarat": BaccaratOracle,
    "craps": CrapsOracle,
}
