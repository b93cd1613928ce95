"""A hand of hold'em, written again from its rules. It must import nothing from the casino."""

import hashlib
import hmac
from collections import Counter
from functools import lru_cache
from itertools import combinations, count
from typing import NamedTuple

from tests.simulation.layouts import hundredths

DECK = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
BOARD_BY_STREET = (0, 3, 4, 5)


class Pack(NamedTuple):
    """The hidden one, by position."""

    cards: list[str]
    salts: list[str]
    seals: list[str]
    commitment: str


@lru_cache(maxsize=4096)  # a fault run follows every hand again after each fault
def sealed_pack(secret, round_id):
    key = bytes.fromhex(secret)
    cards = _shuffled_and_cut(DECK, key, [round_id])
    salts = [hmac.digest(key, b"salt %d" % at, "sha256")[:16].hex() for at in range(len(cards))]
    seals = [_sha256(salt + card) for salt, card in zip(salts, cards, strict=True)]
    return Pack(cards, salts, seals, _sha256("".join(seals)))


class Hand:
    """It is told who is in it, their seeds and their choices, and works out all the rest."""

    def __init__(self, round_id, secret, settings, stacks):
        """`stacks` are by player, from the button's left."""
        self.id, self.pack = round_id, sealed_pack(secret, round_id)
        self.blinds = [hundredths(settings[name]) for name in ("small_blind", "big_blind")]
        self.players, self.brought = list(stacks), dict(stacks)
        self.seeds, self.actions, self.timeouts = {}, [], 0
        self.holes, self.board = {}, []  # from the deal on, with the cards still to come
        self.board_at_turn = {}  # how many of them were out
        self.put_in, self.won, self.pots = Counter(), Counter(), 0
        self.still_in, self.shown, self.is_void = list(stacks), [], False
        self._street, self._to_speak = 0, []

    @staticmethod
    def line_up(seats, memory):
        """These seats from the button's left, and what the table remembers if they play it out."""
        seats = sorted(seats)
        big = next((at for at, seat in enumerate(seats) if seat > (memory or 0)), 0)
        first = big if len(seats) == 2 else big - 1
        return seats[first:] + seats[:first], seats[big]

    @property
    def is_dealt(self):
        return bool(self.holes)

    @property
    def is_over(self):
        return self.is_void or bool(self.won)

    @property
    def speaker(self):
        return self._to_speak[0] if self._to_speak and not self.is_void else None

    @property
    def turn(self):
        return len(self.actions) + 1

    @property
    def board_out(self):
        return self.board[: 5 if self.shown else BOARD_BY_STREET[self._street]]

    def net(self, player):
        return self.won[player] - self.put_in[player]

    def salts_of(self, cards):
        return [self.pack.salts[self.pack.cards.index(card)] for card in cards]

    def allows(self, player, play):
        if play["type"] == "seed":
            return not self.is_dealt and player not in self.seeds
        if (player, play["turn"]) != (self.speaker, self.turn):
            return False
        if play["action"] == "raise":
            return bool(play.get("amount")) and hundredths(play["amount"]) in self._raises(player)
        answers = {"fold", "call"} if self._bet[player] < self._price else {"check"}
        return play["action"] in answers and not play.get("amount")

    def take(self, player, play):
        if play["type"] == "act":
            self._choose(play["action"], play.get("amount"))
            return
        self.seeds[player] = play["seed"]
        if self.seeds.keys() >= {*self.players}:
            self._deal()

    def time_up(self):
        if not self.is_dealt:
            self._deal()
            return
        self.timeouts += 1
        self._choose("fold" if self._bet[self.speaker] < self._price else "check")

    def void(self):
        self.is_void = True
        self.put_in.clear()

    def record(self):
        """What the casino's must say, with amounts in hundredths."""
        record = {
            "commitment": self.pack.commitment,
            "seals": self.pack.seals,
            "stacks": [*self.brought.values()],
            "net": [*map(self.net, self.players)],
            "secret": None,
        }
        if self.is_void:
            return record | {"void": True, "holes": None, "board": None, "salts": {}}
        seen = [*(card for each in self.shown for card in self.holes[each]), *self.board_out]
        return record | {
            "void": None,
            "seeds": [*self.seeds.values()],
            "actions": self.actions,
            "holes": [self.holes[each] if each in self.shown else None for each in self.players],
            "board": self.board_out,
            "salts": dict(zip(seen, self.salts_of(seen), strict=True)),
        }

    def _deal(self):
        key, seats = bytes.fromhex(self.pack.commitment), len(self.players)
        cards = _shuffled_and_cut(self.pack.cards, key, [self.id, *self.seeds.values()])
        self.holes = {each: [cards[at], cards[seats + at]] for at, each in enumerate(self.players)}
        self.board = cards[2 * seats :][:5]
        small, big = self.players[::-1] if seats == 2 else self.players[:2]
        self._open_street(price=self.blinds[1])
        self._pay(small, self.blinds[0])
        self._pay(big, self.blinds[1])
        self._to_speak = [*self._after(big), big]
        self._go_on()

    def _open_street(self, price):
        self._bet, self._spoke_at, self._to_speak = Counter(), {}, [*self.players]
        self._price, self._full_raise = price, self.blinds[1]

    def _after(self, player):
        at = self.players.index(player)
        return self.players[at + 1 :] + self.players[:at]

    def _left(self, player):
        return self.brought[player] - self.put_in[player]

    def _reach(self, player):
        return self._bet[player] + self._left(player)

    def _pay(self, player, total):
        more = min(total - self._bet[player], self._left(player))
        self._bet[player] += more
        self.put_in[player] += more

    def _raises(self, player):
        most, risen = self._reach(player), self._price - self._spoke_at.get(player, -(10**12))
        theirs = max(self._reach(each) for each in self.still_in if each != player)
        if min(most, theirs) <= self._price or risen < self._full_raise:
            return ()
        return range(min(most, self._price + self._full_raise), most + 1)

    def _choose(self, action, amount=None):
        player = self._to_speak.pop(0)
        self.actions.append(f"{action} {amount}" if amount else action)
        if action == "raise":
            self._full_raise = max(self._full_raise, hundredths(amount) - self._price)
            self._price, self._to_speak = hundredths(amount), self._after(player)
        if action == "fold":
            self.still_in.remove(player)
        else:
            self._pay(player, self._price)
            self._spoke_at[player] = self._price
        self._go_on()

    def _go_on(self):
        able = [each for each in self.still_in if self._left(each)]
        if len(able) == 1 and self._bet[able[0]] >= max(self._bet.values(), default=0):
            able = []
        self._to_speak = [each for each in self._to_speak if each in able]
        if len(self.still_in) == 1 or (not self._to_speak and (len(able) < 2 or self._street == 3)):
            self._finish()
        elif self._to_speak:
            self.board_at_turn[self.turn] = len(self.board_out)
        else:
            self._street += 1
            self._open_street(price=0)
            self._go_on()

    def _finish(self):
        self._to_speak = []
        (top, _most), (_second, matched) = Counter(
            {each: self.put_in[each] for each in self.players}
        ).most_common(2)
        self.put_in[top] = matched
        self.shown = [*self.still_in] if len(self.still_in) > 1 else []
        worth = {each: _worth(self.holes[each] + self.board) for each in self.shown}
        unshared = +self.put_in
        while claimants := [each for each in self.still_in if unshared[each]]:
            level = min(unshared[each] for each in claimants)
            pot = Counter({each: min(level, paid) for each, paid in unshared.items()})
            best = max(worth.get(each, ()) for each in claimants)
            winners = [each for each in claimants if worth.get(each, ()) == best]
            for place, each in enumerate(winners):
                self.won[each] += len(range(place, pot.total(), len(winners)))
            unshared -= pot
            self.pots += 1


def _worth(cards):
    return max(map(_worth_of_five, combinations(cards, 5)))


def _worth_of_five(cards):
    """How its ranks group, and then the ranks. The other hands are fitted in between the groups."""
    held = Counter("23456789TJQKA".index(rank) for rank, _suit in cards)
    sizes, ranks = zip(*sorted(((n, rank) for rank, n in held.items()), reverse=True), strict=True)
    ranks = (3, 2, 1, 0, -1) if ranks == (12, 3, 2, 1, 0) else ranks
    is_straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    is_flush = len({suit for _rank, suit in cards}) == 1
    others = {(True, False): (3, 1, 2), (False, True): (3, 1, 3), (True, True): (5,)}
    return others.get((is_straight, is_flush), sizes), ranks


def _shuffled_and_cut(cards, key, lines):
    mix, cards = hashlib.sha256("".join(f"{line}\n" for line in lines).encode()).digest(), [*cards]
    blocks = (hmac.digest(key, mix + number.to_bytes(8), "sha256") for number in count())
    words = (int.from_bytes(block[at : at + 4]) for block in blocks for at in range(0, 32, 4))

    def below(bound):
        return next(word % bound for word in words if word < 2**32 // bound * bound)

    for last in reversed(range(1, len(cards))):
        other = below(last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    depth = 1 + below(len(cards) - 1)
    return cards[depth:] + cards[:depth]


def _sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()
