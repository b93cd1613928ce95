"""What some games' rounds should move, from the acknowledged plays and the draws alone.

Each brings the settings that it knows the rules of. Any other game is left to `by_replay`.
"""

from games.catalog import GAMES
from tests.faults.amounts import STANDING, Movement, hundredths, written
from tests.simulation import payouts
from tests.simulation.layouts import BaccaratLayout, CrapsLayout


class AtRoulette:
    settings = {"rules": "european"}

    def movements(self, account, accounts, records, logs):
        for name, plays in account.plays_by_round().items():
            yield from _placed_and_withdrawn(name, plays)
            if name in records:
                pocket = int(records[name]["pocket"])
                paid = sum(
                    payouts.roulette("european", bet["spot"], hundredths(bet["stake"]), pocket)
                    for play in standing(plays)
                    for bet in play.get("bets", [play])
                )
                yield Movement("payout", paid, name)

    def headline(self, record, log):
        return {"pocket": record["pocket"]}


class AtBlackjack:
    settings = {"rules": "classic"}
    half_stakes_for = {"double": 2, "split": 2, "insure": 1}

    def movements(self, account, accounts, records, logs):
        """`accounts` are in seat order. A hand's worth depends on what the other seats drew."""
        seats = {
            each.player: each.plays_by_round() for each in accounts if each.game == account.game
        }
        for name, plays in seats[account.player].items():
            yield from _placed_and_withdrawn(name, plays)
            first = self._first_stake(plays)
            halves = [self.half_stakes_for.get(each.get("action"), 0) for each in plays]
            raises = [first * count // 2 for count in halves]
            yield from (Movement("stake", stake, name) for stake in raises)
            if first and name in records:
                playing = {player: rounds.get(name, []) for player, rounds in seats.items()}
                net = self._play_again(playing, records[name])[account.player]
                yield Movement("payout", first + sum(raises) + net, name)

    def headline(self, record, log):
        return {}

    def _first_stake(self, plays):
        return sum(_stake(each) for each in standing(plays) if each["type"] == "bet")

    def _play_again(self, playing, record):
        """Settle the acknowledged stakes and choices on the cards that were dealt."""
        acts = [each for plays in playing.values() for each in plays if each["type"] == "act"]
        actions = [each["action"] for each in sorted(acts, key=lambda each: each["turn"])]
        for position in record.get("timeouts", ()):
            actions.insert(position, record["actions"][position])
        first = {player: self._first_stake(plays) for player, plays in playing.items()}
        stakes = {player: written(stake) for player, stake in first.items() if stake}
        scenario = {"stakes": [*stakes.values()], "cards": record["cards"], "actions": actions}
        return dict(zip(stakes, GAMES["blackjack"].replay(self.settings | scenario), strict=True))


class AtSlots:
    price = 25
    prizes = {("pear", "pear"): 3_00, ("peach", "banana"): 2_00, ("banana", "pear"): 1_00}
    settings = {
        "cells": 2,
        "mode": "fair",
        "price": written(price),
        "takings": "100000.00",  # so that no prize is ever withheld
        "prizes": [
            {"combination": list(fruits), "amount": written(amount)}
            for fruits, amount in prizes.items()
        ],
    }

    def movements(self, account, accounts, records, logs):
        for name, plays in account.plays_by_round().items():
            prize = self.prizes.get(tuple(records[name]["plays"][0]), 0) if name in records else 0
            for _play in plays:
                yield from (Movement("stake", self.price, name), Movement("payout", prize, name))

    def headline(self, record, log):
        return {"fruits": record["plays"][0]}


class OnALayout:
    """Follows each of a player's bets, from round to round if it stands."""

    def __init__(self, rules, new_layout):
        self.settings, self.new_layout = {"rules": rules}, new_layout

    def movements(self, account, accounts, records, logs):
        return self.follow(account, records, logs)[1]

    def headline(self, record, log):
        return self.new_layout().headline(record)

    def follow(self, account, records, logs):
        """Give the layout after the table's last round, and the movements on the way there."""
        layout, player, moved = self.new_layout(), account.player, []
        plays = account.plays_by_round()
        for name in account.rounds_at_its_table(records, logs):
            moved.append(Movement(STANDING, layout.stakes()[player], name))
            for play in _with_releases(player, plays[name], logs.get(name)):
                more = layout.take(player, play) if play else -layout.release(player)
                moved.append(Movement("stake" if more > 0 else "refund", abs(more), name))
            if name in records:
                moved.append(Movement("payout", layout.settle(name, records[name])[player], name))
        return layout, moved


def _with_releases(player, plays, log):
    """With None wherever the table went on without them. Only the log can say when that was."""
    plays, ids, position = list(plays), {each["id"] for each in plays}, 0
    for _player_id, nickname, body, _facts in log.moves if log else ():
        if nickname == player and body["type"] == "released":
            plays.insert(position, None)
            position += 1
        elif nickname == player and body["id"] in ids:
            position += 1
    return plays


def standing(plays):
    """Those that were not withdrawn."""
    withdrawn = {each["bet"] for each in plays if each["type"] == "withdraw"}
    return [each for each in plays if each["type"] != "withdraw" and each["id"] not in withdrawn]


def _placed_and_withdrawn(name, plays):
    for bet in (each for each in plays if each["type"] == "bet"):
        yield Movement("stake", _stake(bet), name)
        if bet not in standing(plays):
            yield Movement("refund", _stake(bet), name)


def _stake(command):
    return sum(hundredths(bet["stake"]) for bet in command.get("bets", [command]))


ORACLES = {
    "roulette": AtRoulette(),
    "blackjack": AtBlackjack(),
    "slots": AtSlots(),
    "baccarat": OnALayout("punto-banco", BaccaratLayout),
    "craps": OnALayout("standard", CrapsLayout),
}
