"""Blackjack at a live table: players and their chips on one side, the croupier on the other."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from core.refusals import Phrase, gettext_noop
from games.blackjack import limits, random_plays, results, scenarios, views
from games.blackjack.coup import Bet, Coup
from games.blackjack.croupier import BlackjackCroupier
from games.blackjack.description import describe
from games.blackjack.narrative import Chose
from games.blackjack.odds import KNOWN_RETURNS, odds
from games.blackjack.pace import seconds_to_show
from games.blackjack.recounting import recount
from games.blackjack.rules import RULE_SETS, SEATS, Action, price_of
from games.blackjack.schema import BlackjackSettings, PlaceBet, Staked
from games.blackjack.shapes import SHAPES, CoupHeadline, CoupView, SeatView
from games.engine.chance import Chance
from games.engine.commands import Act, Withdraw
from games.engine.distribution import Forecast
from games.engine.game import (
    BETTING,
    SETTLED,
    Attempt,
    Clock,
    DecidedBet,
    Funds,
    Game,
    Guest,
    Json,
    Result,
    Step,
    Style,
    Turn,
)
from games.engine.lab import LabRules
from games.engine.odds import Odds, Progress, rule_set_named

INSURANCE = "insurance"
PLAYING = "playing"


class Blackjack(Game[BlackjackSettings, Coup]):
    name = "blackjack"
    title = gettext_noop("Blackjack")
    settings = BlackjackSettings
    commands = {"bet": PlaceBet, "withdraw": Withdraw, "act": Act}
    seats = SEATS
    shapes = SHAPES

    def odds(self, rules: str, progress: Progress, rounds: int | None = None) -> Odds:
        return odds(rule_set_named(rules, RULE_SETS), progress, rounds)

    def describe(self, settings: BlackjackSettings) -> Json:
        return describe(RULE_SETS[settings.rules])

    def open(self, settings: BlackjackSettings) -> Coup:
        return Coup(settings)

    def check(self, state: Coup, attempt: Attempt, funds: Funds) -> None:
        match attempt.play:
            case PlaceBet(stake=stake):
                limits.check_bet(state, attempt.guest, stake, funds)
            case Withdraw(bet=command_id):
                limits.check_withdrawal(state, attempt.guest, command_id)
            case Act() as act:
                limits.check_choice(state, attempt.guest, act, funds)

    def apply(self, state: Coup, attempt: Attempt, chance: Chance) -> Step[Coup]:
        guest, play = attempt.guest, attempt.play
        if isinstance(play, PlaceBet):
            assert attempt.seat, "the table seats whoever bets"
            bet = Bet(play.id, guest, attempt.seat, play.stake)
            return Step(replace(state, bets=(*state.bets, bet)), staked=bet.stake)
        if isinstance(play, Withdraw):
            withdrawn = state.bet_named(guest, play.bet)
            left = replace(state, bets=tuple(bet for bet in state.bets if bet is not withdrawn))
            return Step(left, staked=left.stake_of(guest) - state.stake_of(guest))
        assert isinstance(play, Act)
        return _choose(state, guest, Action(play.action))

    def time_up(self, state: Coup, chance: Chance) -> Step[Coup]:
        if (croupier := state.croupier) is None:
            croupier = BlackjackCroupier.with_fresh_pack(state.rules, chance)
            return _step(state, croupier.open_play(state.stakes))
        first = croupier.questions()[0]
        if first.is_insurance:
            for question in croupier.questions():
                croupier = croupier.take_answer(question, Action.DECLINE, by_clock=True)
            return _step(state, croupier)
        # All the hands of a split, or one absent player would hold the table up for each.
        while (asked := croupier.questions()) and asked[0].box.seat == first.box.seat:
            croupier = croupier.take_answer(asked[0], Action.STAND, by_clock=True)
        return _step(state, croupier)

    def phase(self, state: Coup) -> str:
        if state.croupier is None:
            return BETTING
        if state.croupier.is_done:
            return SETTLED
        return INSURANCE if state.questions()[0].is_insurance else PLAYING

    def clock(self, state: Coup) -> Clock | None:
        if state.croupier is None and state.bets:
            return Clock(BETTING, state.settings.betting_seconds)
        return state.clock

    def turns(self, state: Coup) -> tuple[Turn, ...]:
        guests = state.guests
        return tuple(Turn(asked.number, guests[asked.box.seat]) for asked in state.questions())

    def legal(self, state: Coup, guest: Guest, funds: Funds) -> list[str]:
        question = state.question_for(guest)
        return [*map(str, limits.covered_choices(state, question, funds))] if question else []

    def random_play(self, seen: Json, style: Style, chance: Chance) -> Json | None:
        return random_plays.random_play(seen, style, chance)

    def recount(self, event: Json) -> Phrase | None:
        return recount(event)

    def worst_case(self, state: Coup) -> int:
        return limits.worst_case(state)

    def expected_return(self, state: Coup) -> Fraction:
        assert state.croupier
        # The edge is a share of the first stakes: doubles and splits are already counted in it.
        edge = 1 - Fraction(KNOWN_RETURNS[state.rules.name])
        staked = sum(box.staked for box in state.croupier.boxes)
        return staked - edge * sum(state.stakes.values())

    def forecast(self, record: Json) -> Forecast:
        return results.forecast(record)

    def decided_bets(self, record: Json) -> Sequence[DecidedBet]:
        return results.decided_bets(record)

    def lab_rules(self) -> Sequence[LabRules]:
        return results.lab_rules()

    def view(self, state: Coup, viewer: Guest | None) -> CoupView | SeatView:
        return views.public_view(state) if viewer is None else views.own_view(state, viewer)

    def scenario(self, state: Coup) -> Json:
        return scenarios.write(state)

    def replay(self, scenario: Json) -> list[int]:
        return list(scenarios.play(scenario).nets().values())

    def owners_of_stakes(self, state: Coup) -> list[Guest]:
        return list(state.guests.values())

    def count_stakes(self, scenario: Json) -> int:
        return len(Staked.read(scenario).stakes)

    def redraw(self, scenario: Json, chance: Chance) -> Json:
        return scenarios.redraw(scenario, chance)


def _choose(coup: Coup, guest: Guest, action: Action) -> Step[Coup]:
    question = coup.question_for(guest)
    assert coup.croupier
    assert question
    step = _step(coup, coup.croupier.take_answer(question, action))
    return replace(step, staked=price_of(action, question.hand))


def _step(before: Coup, croupier: BlackjackCroupier) -> Step[Coup]:
    """Tell the table what the croupier has just done, and allow pages the time to show it."""
    news = croupier.account[len(before.account) :]
    showing = seconds_to_show(news, before.settings)
    after = replace(before, croupier=croupier, clock=_next_clock(before, croupier, showing))
    return Step(
        after,
        events=tuple(views.event(after, entry) for entry in news),
        result=_result(after, croupier, showing) if croupier.is_done else None,
    )


def _next_clock(before: Coup, croupier: BlackjackCroupier, showing: float) -> Clock | None:
    if croupier.is_done:
        return None
    question = croupier.questions()[0]
    if question.is_insurance and before.clock:
        return before.clock  # one seat's answer gives the others no more time
    return Clock(f"turn-{question.number}", round(showing + before.settings.turn_seconds, 3))


def _result(coup: Coup, croupier: BlackjackCroupier, showing: float) -> Result:
    guests, nets = coup.guests, croupier.nets()
    choices = (entry for entry in croupier.account if isinstance(entry, Chose))
    return Result(
        returned={guests[box.seat]: box.staked + nets[box.seat] for box in croupier.boxes},
        headline=CoupHeadline(croupier=views.croupiers_hand(croupier.hand)),
        reveal_seconds=showing,
        pause_seconds=showing + coup.settings.result_seconds,
        timed_out=frozenset(guests[choice.box.seat] for choice in choices if choice.by_clock),
    )
