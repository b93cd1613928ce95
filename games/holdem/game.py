"""Hold'em at a live table: the engine's questions, and who answers each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from core.refusals import Phrase, Refusal, gettext_noop
from games.engine.cash import CashGame
from games.engine.chance import Chance
from games.engine.commands import Seed
from games.engine.game import (
    BETTING,
    SETTLED,
    Attempt,
    Clock,
    Funds,
    Guest,
    Json,
    Step,
    Style,
    Turn,
)
from games.engine.odds import Figure, Odds, Progress, rule_set_named
from games.engine.remembering import Inheritance
from games.engine.sealing import SealedGame, SealedPack
from games.holdem import croupier, random_plays, scenarios, views
from games.holdem.betting import STREETS, Decision, Verb
from games.holdem.dealing import shuffled_deck
from games.holdem.description import describe
from games.holdem.hand import Participant, PokerHand, in_playing_order
from games.holdem.pace import SEEDS_SECONDS
from games.holdem.recounting import recount
from games.holdem.schema import RULES, SEATS, Decide, HoldemSettings, LinedUp
from games.holdem.shapes import SHAPES, HandTableView, OwnHandView

_ALL_GOES_BACK = Odds(
    (Figure("return", gettext_noop("Return to the players"), Fraction(1)),),
    gettext_noop("The players play each other, and the house takes nothing."),
)


class Holdem(CashGame[HoldemSettings, PokerHand], SealedGame[HoldemSettings, PokerHand]):
    name = "holdem"
    title = gettext_noop("Texas hold'em")
    settings = HoldemSettings
    commands = {"seed": Seed, "act": Decide}
    seats = SEATS
    shapes = SHAPES
    recent_results = 8

    def odds(self, rules: str, progress: Progress, rounds: int | None = None) -> Odds:
        return rule_set_named(rules, {RULES: _ALL_GOES_BACK})

    def describe(self, settings: HoldemSettings) -> Json:
        return describe()

    def open(self, settings: HoldemSettings) -> PokerHand:
        return PokerHand(settings)

    def hide(self, chance: Chance) -> Sequence[str]:
        return [*map(str, shuffled_deck(chance))]

    def take_pack(self, state: PokerHand, pack: SealedPack) -> PokerHand:
        return replace(state, pack=pack)

    def inherit(self, state: PokerHand, inheritance: Inheritance) -> PokerHand:
        return replace(state, last_big_blind=inheritance.memory.get("big_blind", 0))

    def deal_in(self, state: PokerHand, guest: Guest, seat: int, stack: int) -> PokerHand:
        entrants = (*state.entrants, Participant(seat, guest, stack))
        in_order = in_playing_order(entrants, state.last_big_blind)
        return replace(state, entrants=in_order, clock=Clock("seeds", SEEDS_SECONDS))

    def set_away(self, state: PokerHand, guest: Guest, *, is_away: bool) -> PokerHand | None:
        if state.position_of(guest) is None or (guest in state.away) == is_away:
            return None
        return replace(state, away=state.away ^ {guest})

    def check(self, state: PokerHand, attempt: Attempt, funds: Funds) -> None:
        if not isinstance(play := attempt.play, Decide):
            return
        if not (state.betting and state.speaker) or state.speaker.guest != attempt.guest:
            raise Refusal("illegal_action", gettext_noop("It is not your turn."))
        if play.turn != state.turn:
            raise Refusal("illegal_action", gettext_noop("That turn is over."))
        state.betting.check(_decision(play))

    def apply(self, state: PokerHand, attempt: Attempt, chance: Chance) -> Step[PokerHand]:
        if isinstance(attempt.play, Decide):
            return croupier.take(state, _decision(attempt.play))
        state = replace(state, seeded=state.seeded | {attempt.guest})
        has_them_all = all(entrant.guest in state.seeded for entrant in state.entrants)
        return croupier.deal(state, chance) if has_them_all else Step(state)

    def time_up(self, state: PokerHand, chance: Chance) -> Step[PokerHand]:
        if state.betting is None:
            return croupier.deal(state, chance)
        verb = Verb.FOLD if state.betting.choices.call else Verb.CHECK
        return croupier.take(state, Decision(verb), by_clock=True)

    def phase(self, state: PokerHand) -> str:
        if state.betting is None:
            return BETTING  # as every round opens; here it only waits for the seeds
        return SETTLED if state.won else STREETS[state.betting.street]

    def clock(self, state: PokerHand) -> Clock | None:
        return state.clock

    def turns(self, state: PokerHand) -> tuple[Turn, ...]:
        return (Turn(state.turn, state.speaker.guest),) if state.speaker else ()

    def legal(self, state: PokerHand, guest: Guest, funds: Funds) -> list[str]:
        if state.betting and state.speaker and state.speaker.guest == guest:
            return [*map(str, state.betting.choices.verbs)]
        return []

    def random_play(self, seen: Json, style: Style, chance: Chance) -> Json | None:
        return random_plays.random_play(seen, style, chance)

    def recount(self, event: Json) -> Phrase | None:
        return recount(event)

    def view(self, state: PokerHand, viewer: Guest | None) -> HandTableView | OwnHandView:
        return views.public_view(state) if viewer is None else views.own_view(state, viewer)

    def disclosed(self, state: PokerHand, player: Guest) -> OwnHandView:
        return views.disclosed(state, player)

    def scenario(self, state: PokerHand) -> Json:
        return views.scenario(state)

    def undealt(self, scenario: Json) -> Json:
        return {name: scenario[name] for name in ("rules", "blinds", "stacks")}

    def locate(self, scenario: Json, seals: int, chance: Chance) -> Mapping[int, str]:
        return scenarios.locate(scenario, seals, chance)

    def replay(self, scenario: Json) -> list[int]:
        return scenarios.settle(scenario)

    def owners_of_stakes(self, state: PokerHand) -> list[Guest]:
        return [entrant.guest for entrant in state.entrants]

    def count_stakes(self, scenario: Json) -> int:
        return len(LinedUp.read(scenario).stacks)


def _decision(play: Decide) -> Decision:
    return Decision(scenarios.verb_named(play.action), play.amount)
