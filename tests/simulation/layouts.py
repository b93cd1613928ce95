"""Baccarat and craps, written again from their rules. It must import nothing from the casino.

A layout is told what was acknowledged and what chance gave, and follows each bet to its end.
"""

from collections import Counter
from typing import NamedTuple

POINTS = (4, 5, 6, 8, 9, 10)
# These go by how far the number is from 7.
TRUE_ODDS = {3: (2, 1), 2: (3, 2), 1: (6, 5)}
PLACE_ODDS = {3: (9, 5), 2: (7, 5), 1: (7, 6)}
HARD_ODDS = {3: 7, 1: 9}
TIMES_ODDS = {3: 3, 2: 4, 1: 5}
ONE_ROLL = {
    "field": {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 2},
    "any-seven": {7: 4},
    "any-craps": {2: 7, 3: 7, 12: 7},
    "two": {2: 30},
    "twelve": {12: 30},
    "three": {3: 15},
    "eleven": {11: 15},
}
# By the banker's total: the player's third cards against which the banker draws.
BANKER_DRAWS = {3: {*range(10)} - {8}, 4: range(2, 8), 5: range(4, 8), 6: (6, 7), 7: ()}


class Bet(NamedTuple):
    player: int | str
    id: str
    part: int  # of its command
    spot: str
    stake: int
    round: str  # in which it was placed

    @property
    def name(self):
        return self.player, self.id, self.part


def hundredths(amount):
    return int(amount.replace(".", ""))


def bets_in(player, command):
    return [
        Bet(player, command["id"], part, bet["spot"], hundredths(bet["stake"]), command["round"])
        for part, bet in enumerate(command.get("bets", [command]))
    ]


class Layout:
    def __init__(self):
        self.bets, self.acknowledged = [], []
        self.ends = []  # each a bet's name, and "paid", "lost" or "returned"
        self.nets = set()  # each a round, a bet's id, spot and stake, and what it gained there
        self.given = Counter()  # all that has gone back to each player

    def fate(self, bet, record):
        """What the draw gains it, and where it stands afterwards, if it does."""
        raise NotImplementedError

    def is_bound(self, bet):
        return False

    def stakes(self):
        stakes = Counter()
        for bet in self.bets:
            stakes[bet.player] += bet.stake
        return stakes

    def of(self, player):
        return [bet for bet in self.bets if bet.player == player]

    def free(self, player):
        return [bet for bet in self.of(player) if not self.is_bound(bet)]

    def named(self, player, withdrawal):
        by_id, by_spot = withdrawal.get("bet"), withdrawal.get("spot")
        return [bet for bet in self.of(player) if bet.id == by_id or bet.spot == by_spot]

    def objections(self, player, bets):
        """The game's own reasons not to take these."""
        return set()

    def not_ended_once(self):
        times = Counter(name for name, _end in self.ends)
        return [bet for bet in self.acknowledged if times[bet.name] != 1]

    def take(self, player, command):
        """Give what it adds to the player's stake."""
        if command["type"] == "withdraw":
            return -self._give_back(self.named(player, command))
        bets = bets_in(player, command) if command["type"] == "bet" else []
        self.bets += bets
        self.acknowledged += bets
        return sum(bet.stake for bet in bets)

    def release(self, player):
        return self._give_back(self.free(player))

    def void(self, round_id):
        self._give_back([bet for bet in self.bets if bet.round == round_id])

    def settle(self, round_id, record):
        """Give what each player is paid, with the stakes that come down."""
        paid, left = Counter(), []
        for bet in self.bets:
            net, spot = self.fate(bet, record)
            self.nets.add((round_id, bet.id, bet.spot, bet.stake, net))
            paid[bet.player] += net if spot else net + bet.stake
            if spot:
                left.append(bet._replace(spot=spot))
            else:
                self.ends.append((bet.name, "paid" if net > 0 else "lost" if net else "returned"))
        self.bets = left
        self.given.update(paid)
        return paid

    def _give_back(self, bets):
        for bet in bets:
            self.bets.remove(bet)
            self.ends.append((bet.name, "returned"))
            self.given[bet.player] += bet.stake
        return sum(bet.stake for bet in bets)


class BaccaratLayout(Layout):
    def headline(self, record):
        pack = iter(record["cards"])
        player, banker = [next(pack)], [next(pack)]
        player.append(next(pack))
        banker.append(next(pack))
        if max(_count(player), _count(banker)) < 8:
            banker_draws = _count(banker) <= 5
            if _count(player) <= 5:
                player.append(next(pack))
                banker_draws = _count(player[2:]) in BANKER_DRAWS.get(_count(banker), range(10))
            if banker_draws:
                banker.append(next(pack))
        assert next(pack, None) is None, "a card too many was dealt"
        lead = _count(player) - _count(banker)
        winner = "player" if lead > 0 else "banker" if lead else "tie"
        return {"player_cards": player, "banker_cards": banker, "winner": winner}

    def fate(self, bet, record):
        coup, (side, _, pair) = self.headline(record), bet.spot.partition("-")
        if pair:
            first, second, *_ = coup[f"{side}_cards"]
            return 11 * bet.stake if first[0] == second[0] else -bet.stake, None
        if side == coup["winner"]:
            return bet.stake * {"player": 20, "banker": 19, "tie": 160}[side] // 20, None
        return 0 if coup["winner"] == "tie" else -bet.stake, None


def _count(cards):
    return sum("A23456789".find(card[0]) + 1 for card in cards) % 10


class CrapsLayout(Layout):
    point = None

    def headline(self, record):
        return {"dice": record["dice"]}

    def is_bound(self, bet):
        kind, number = self._read(bet.spot)
        return kind in {"pass", "come"} and number is not None

    def objections(self, player, bets):
        against = set()
        for bet in bets:
            kind, number = self._read(bet.spot)
            if kind.endswith("-odds"):
                most = self._most_odds(bet.spot, self.of(player))
                if not most:
                    against.add("invalid_spot")
                elif on_spot(bet.spot, [*self.of(player), *bets]) > most:
                    against.add("outside_limits")
            elif kind.endswith(("pass", "come")) and (
                number or ("come" in kind and not self.point)
            ):
                against.add("invalid_spot")
        return against

    def named(self, player, withdrawal):
        """With the odds that what is left cannot bear."""
        named = super().named(player, withdrawal)
        left = [bet for bet in self.of(player) if bet not in named]
        odds = [bet for bet in left if "-odds" in bet.spot]
        return named + [b for b in odds if on_spot(b.spot, left) > self._most_odds(b.spot, left)]

    def settle(self, round_id, record):
        assert record["point"] == self.point, f"{round_id} should have had the point {self.point}"
        paid, total = super().settle(round_id, record), sum(record["dice"])
        if self.point is None:
            self.point = total if total in POINTS else None
        elif total in {7, self.point}:
            self.point = None
        return paid

    def fate(self, bet, record):
        (first, second), (kind, number) = record["dice"], self._read(bet.spot)
        total, stake, is_against = first + second, bet.stake, kind.startswith("dont-")
        if kind in ONE_ROLL:
            return stake * ONE_ROLL[kind].get(total, -1), None
        if number is None:
            if total in POINTS:
                return 0, f"{kind}-{total}" if kind.endswith("come") else kind
            net = stake if (total in {7, 11}) != is_against else -stake
            return 0 if is_against and total == 12 else net, None
        if total not in {7, number} or (kind == "place" and self.point is None):
            return 0, bet.spot
        if kind == "come-odds" and self.point is None:
            return 0, None
        if (total == 7) != is_against or (kind == "hard" and first != second):
            return -stake, None
        far = abs(7 - number)
        if kind == "hard":
            return stake * HARD_ODDS[far], bet.spot
        if kind == "place":
            return stake * PLACE_ODDS[far][0] // PLACE_ODDS[far][1], bet.spot
        wins, to = TRUE_ODDS[far] if kind.endswith("-odds") else (1, 1)
        return stake * to // wins if is_against else stake * wins // to, None

    def _read(self, spot):
        """Its kind, and its number if it has one by now."""
        kind, _, last = spot.rpartition("-")
        if last.isdigit():
            return kind, int(last)
        return spot, self.point if "pass" in spot else None

    def _most_odds(self, spot, bets):
        kind, number = self._read(spot)
        if number is None:
            return 0
        times = 6 if kind.startswith("dont-") else TIMES_ODDS[abs(7 - number)]
        return times * on_spot(spot.replace("-odds", ""), bets)


def on_spot(spot, bets):
    return sum(bet.stake for bet in bets if bet.spot == spot)
