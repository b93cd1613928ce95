"""Some games' rules, written again for the model. It must import nothing from the casino.

Each brings the tables that it knows the rules of. Any other game is left to `by_replay`.
"""

from collections import Counter

from tests.simulation import payouts

MAX_STAKE, PRICE = 50_00, 1_00
LIMITS = {"min_stake": "0.10", "max_stake": "50.00"}


def hundredths(amount):
    return int(amount.replace(".", ""))


class Oracle:
    rare_action = None  # taken whenever it is offered

    def __init__(self, settings):
        self.settings = settings

    def stakes(self, round_):
        """What each player has at stake."""
        raise NotImplementedError

    def returned(self, round_, record, house):
        """What comes back to each, stakes included. `house` is what pays, before the round."""
        raise NotImplementedError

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


def _totals(amounts):
    totals = Counter()
    for key, amount in amounts:
        totals[key] += amount
    return totals


ORACLES = {"roulette": RouletteOracle, "blackjack": BlackjackOracle, "slots": SlotsOracle}
