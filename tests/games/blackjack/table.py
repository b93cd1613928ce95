"""A blackjack table without a server, dealt from cards that the test chooses."""

import itertools

from core.money import format_amount, parse_amount
from games.blackjack.game import Blackjack
from games.blackjack.rules import RULE_SETS
from games.cards.card import parse_cards
from games.cards.pack import Pack
from games.engine.game import Attempt, Funds, Guest

GAME = Blackjack()
ANA, BRUNO, CARLA = GUESTS = Guest(1, "Ana"), Guest(2, "Bruno"), Guest(3, "Carla")
RICH = Funds(chips=10**9, capital=10**9, bank_room=10**9)


class Stacked:
    """The draws that shuffle and cut a fresh pack so that these cards lie on top."""

    def __init__(self, decks, top):
        cards = list(Pack.of(decks).cards)
        rest = list(cards)
        for card in top:
            rest.remove(card)
        wanted, draws = [rest.pop(), *top, *rest], []  # the cut takes one card off again
        for last in range(len(cards) - 1, 0, -1):
            draws.append(other := cards.index(wanted[last]))
            cards[last], cards[other] = cards[other], cards[last]
        self._draws = iter([*draws, 0])

    def below(self, bound):
        return next(self._draws)


class Table:
    def __init__(self, rules="classic", **settings):
        self.state = GAME.open(GAME.settings.read({"rules": rules, **settings}))
        self.events, self.result, self.staked = [], None, 0
        self._ids = itertools.count(1)

    def play(self, guest, kind, funds=RICH, seat=None, **fields):
        fields |= {"type": kind, "id": f"c{next(self._ids)}", "round": "table-1"}
        attempt = Attempt(guest, GAME.commands[kind].read(fields), seat or guest.id)
        GAME.check(self.state, attempt, funds)
        self._take(GAME.apply(self.state, attempt, None))
        return fields["id"]

    def bet(self, guest, stake="10.00", **options):
        return self.play(guest, "bet", stake=stake, **options)

    def deal(self, cards):
        decks = RULE_SETS[self.state.settings.rules].decks
        self._take(GAME.time_up(self.state, Stacked(decks, parse_cards(cards))))
        return self

    def time_up(self, chance=None):
        self._take(GAME.time_up(self.state, chance))

    def act(self, guest, *actions, **options):
        for action in actions:
            self.play(guest, "act", turn=self.turns[guest], action=action, **options)

    def legal(self, guest, funds=RICH):
        return GAME.legal(self.state, guest, funds)

    @property
    def turns(self):
        return {turn.guest: turn.number for turn in GAME.turns(self.state)}

    @property
    def clock(self):
        return GAME.clock(self.state)

    @property
    def phase(self):
        return GAME.phase(self.state)

    @property
    def returned(self):
        return {guest: format_amount(amount) for guest, amount in self.result.returned.items()}

    def _take(self, step):
        self.state, self.result = step.state, step.result
        self.events += step.events
        self.staked += step.staked


def dealt(cards, rules="classic", players=1, **settings):
    """A table at which so many players have each bet 10.00, after the deal."""
    table = Table(rules, **settings)
    for guest in GUESTS[:players]:
        table.bet(guest)
    return table.deal(cards)


def means(chips="1000000", bank="1000000"):
    return Funds(parse_amount(chips, allow_zero=True), 10**9, parse_amount(bank, allow_zero=True))
