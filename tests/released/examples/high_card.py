"""High card: the smallest whole game on the cards library. `docs/cards.md` walks through it.

Everyone backs one shared card against the croupier's. The higher rank wins 1:1, and aces are low.
"""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import permutations
from typing import Annotated

from pydantic import Field

from accounts.refusals import Refusal, gettext_noop
from cashier.money import format_amount
from cashier.schema import Schema
from games.cards.card import DECK, Card, Rank
from games.cards.croupier import Croupier
from games.cards.hand import Hand
from games.cards.pack import Pack
from games.engine.commands import Stake, Wager
from games.engine.game import BETTING, SETTLED, Clock, Game, Guest, Result, Step
from games.engine.odds import Figure, Odds
from games.engine.settings import TableSettings


class Bet(Wager):
    stake: Stake


class Staked(Schema):
    stakes: list[Stake]


class Dealt(Staked):
    cards: Annotated[list[str], Field(min_length=2, max_length=2)]


@dataclass(frozen=True)
class Coup:
    settings: TableSettings
    bets: tuple[tuple[Guest, int], ...] = ()
    cards: tuple[str, ...] = ()  # the players', then the croupier's


def deal(chance):
    _, hands = Croupier(Pack.of(decks=1)).shuffle_and_cut(chance).deal_around([Hand(), Hand()])
    return [card for hand in hands for card in hand.shown()]


def net(stake, cards):
    players, croupiers = (list(Rank).index(Card.parse(card).rank) for card in cards)
    return stake * ((players > croupiers) - (players < croupiers))


class HighCard(Game[TableSettings, Coup]):
    name = "high-card"
    title = gettext_noop("High card")
    settings = TableSettings
    commands = {"bet": Bet}

    def open(self, settings):
        return Coup(settings)

    def check(self, state, attempt, funds):
        stake = attempt.play.stake
        if attempt.guest in dict(state.bets):
            raise Refusal("illegal_action", gettext_noop("You have already bet."))
        if not state.settings.min_stake <= stake <= state.settings.max_stake:
            raise Refusal("outside_limits", gettext_noop("That is outside the table's limits."))
        if stake > funds.chips:
            raise Refusal("insufficient_chips", gettext_noop("You have too few chips."))
        if self.worst_case(state) + stake > funds.bank_room:
            raise Refusal("bank_limit", gettext_noop("The bank could not pay this bet."))

    def apply(self, state, attempt, chance):
        stake = attempt.play.stake
        return Step(replace(state, bets=(*state.bets, (attempt.guest, stake))), staked=stake)

    def time_up(self, state, chance):
        cards = deal(chance)
        returned = {guest: stake + net(stake, cards) for guest, stake in state.bets}
        result = Result(returned, {"cards": cards}, 0, state.settings.result_seconds)
        return Step(replace(state, cards=tuple(cards)), result=result)

    def phase(self, state):
        return SETTLED if state.cards else BETTING

    def clock(self, state):
        running = state.bets and not state.cards
        return Clock(BETTING, state.settings.betting_seconds) if running else None

    def worst_case(self, state):
        return sum(stake for _, stake in state.bets)

    def view(self, state, viewer):
        return {"cards": list(state.cards)}

    def scenario(self, state):
        stakes = [format_amount(stake) for _, stake in state.bets]
        return {"stakes": stakes, "cards": list(state.cards)}

    def replay(self, scenario):
        dealt = Dealt.read(scenario)
        return [net(stake, dealt.cards) for stake in dealt.stakes]

    def count_stakes(self, scenario):
        return len(Staked.read(scenario).stakes)

    def redraw(self, scenario, chance):
        return {"cards": deal(chance)}

    def describe(self, settings):
        return {}

    def odds(self, rules, progress, rounds=None):
        returns = [1 + net(1, cards) for cards in permutations(map(str, DECK), 2)]
        figure = Figure("return", gettext_noop("Return"), Fraction(sum(returns), len(returns)))
        return Odds((figure,), gettext_noop("Exact: every pair of cards is settled."))
