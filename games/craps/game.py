"""A round of craps: one roll, for the bets that stand and those that have just gone down."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from core.refusals import Phrase, gettext_noop
from games.craps import placing, random_plays, results
from games.craps.description import describe, odds
from games.craps.dice import Roll, throw
from games.craps.round import CrapsRound
from games.craps.rules import RULE_SETS
from games.craps.schema import CrapsSettings, RolledScenario, TakeDown, UnrolledScenario
from games.craps.shapes import SHAPES, RollHeadline
from games.craps.views import layout_view, own_view
from games.engine.chance import Chance
from games.engine.commands import Seed, Withdrawal
from games.engine.distribution import Forecast
from games.engine.game import Attempt, DecidedBet, Funds, Guest, Json, Result, Standing, Step, Style
from games.engine.lab import LabRules
from games.engine.odds import Odds, Progress, rule_set_named
from games.engine.remembering import Inheritance, RememberingGame
from games.engine.shapes import Shaped
from games.spots.cloth import SpotBet, Stack
from games.spots.game import SpotsGame, expected_of
from games.spots.schema import BetOnSpots

LONGEST_THROW_SECONDS = 2.2
THROW_SHARE = 0.4  # of `result_seconds`; the rest is for reading what became of each bet


class Craps(SpotsGame[CrapsSettings, CrapsRound], RememberingGame[CrapsSettings, CrapsRound]):
    name = "craps"
    title = gettext_noop("Craps")
    settings = CrapsSettings
    commands = {"bet": BetOnSpots, "withdraw": TakeDown, "seed": Seed}
    shapes = SHAPES

    def odds(self, rules: str, progress: Progress, rounds: int | None = None) -> Odds:
        return odds(rule_set_named(rules, RULE_SETS))

    def describe(self, settings: CrapsSettings) -> Json:
        return describe(RULE_SETS[settings.rules])

    def open(self, settings: CrapsSettings) -> CrapsRound:
        return CrapsRound(settings, RULE_SETS[settings.rules])

    def inherit(self, state: CrapsRound, inheritance: Inheritance) -> CrapsRound:
        return state.inheriting(inheritance)

    def check(self, state: CrapsRound, attempt: Attempt, funds: Funds) -> None:
        play, stack = attempt.play, state.cloth.stack_of(attempt.guest)
        if isinstance(play, BetOnSpots):
            stakes = [(state.rules.spot(name), stake) for name, stake in play.stakes()]
            placing.check_placing(stakes, state.point, stack, state.settings.max_stake)
        elif isinstance(play, TakeDown):
            if play.spot is not None:
                state.rules.spot(play.spot)
            placing.check_taking_back(self.withdrawn(state, stack, play), state.point)
        super().check(state, attempt, funds)

    def withdrawn(
        self, state: CrapsRound, stack: Stack, withdrawal: Withdrawal
    ) -> Sequence[SpotBet]:
        named = super().withdrawn(state, stack, withdrawal)
        return placing.with_their_odds(named, state.point, stack)

    def apply(self, state: CrapsRound, attempt: Attempt, chance: Chance) -> Step[CrapsRound]:
        if isinstance(attempt.play, BetOnSpots | Seed) and attempt.guest in state.away:
            state = replace(state, away=state.away.remove(attempt.guest))
        return super().apply(state, attempt, chance)

    def release(self, state: CrapsRound, guest: Guest) -> Step[CrapsRound] | None:
        bets = state.cloth.stack_of(guest).bets
        if not bets or guest in state.away:
            return None
        free = [bet for bet in bets if not placing.is_bound(bet.spot, state.point)]
        cloth = state.cloth.without(guest, free)
        after = replace(state, cloth=cloth, away=state.away.insert(guest))
        return Step(after, staked=cloth.staked - state.cloth.staked)

    def looking_back(self, state: CrapsRound, headline: Json) -> CrapsRound:
        return replace(state, outcome=Roll(headline["point"], tuple(headline["dice"])))

    def outlasting_a_void(self, state: CrapsRound) -> Mapping[Guest, Standing]:
        return state.inherited_and_still_there()

    def time_up(self, state: CrapsRound, chance: Chance) -> Step[CrapsRound]:
        roll = Roll(state.point, throw(chance))
        return Step(replace(state, outcome=roll), result=_result(state, roll))

    def random_play(self, seen: Json, style: Style, chance: Chance) -> Json | None:
        return random_plays.random_play(seen, style, chance)

    def recount(self, event: Json) -> Phrase | None:
        first, second = event["dice"]
        figures = {"first": first, "second": second, "total": first + second, **event}
        if event["point"]:
            message = gettext_noop(
                "%(first)s and %(second)s made %(total)s, with the point on %(point)s"
            )
        else:
            message = gettext_noop("%(first)s and %(second)s made %(total)s, with no point")
        return Phrase(message, figures)

    def expected_return(self, state: CrapsRound) -> Fraction:
        """Of the stakes that the roll decided, each at its return when it was placed."""
        assert state.outcome
        fates, on_spot = state.rules.fates(state.outcome), state.cloth.on_spot
        return expected_of(state.rules, {at: on_spot[at] for at in on_spot if fates[at].is_decided})

    def forecast(self, record: Json) -> Forecast:
        return results.forecast(record)

    def decided_bets(self, record: Json) -> Sequence[DecidedBet | None]:
        return results.decided_bets(record)

    def lab_rules(self) -> Sequence[LabRules]:
        return [results.lab_rules(rules) for rules in RULE_SETS.values()]

    def view(self, state: CrapsRound, viewer: Guest | None) -> Shaped:
        return layout_view(state) if viewer is None else own_view(state, viewer)

    def circumstances(self, state: CrapsRound) -> Json:
        rolled = {"dice": list(state.outcome.dice)} if state.outcome else {}
        return {"point": state.point, **rolled}

    def replay(self, scenario: Json) -> list[int]:
        rolled = RolledScenario.read(scenario)
        return [fate.net(bet.stake) for bet, fate in zip(rolled.bets, rolled.fates(), strict=True)]

    def aftermath(self, scenario: Json) -> Json:
        rolled = RolledScenario.read(scenario)
        standing = [fate.stands_on for fate in rolled.fates()]
        return {"standing": standing, "next_point": rolled.roll.next_point}

    def count_stakes(self, scenario: Json) -> int:
        return len(UnrolledScenario.read(scenario).bets)

    def redraw(self, scenario: Json, chance: Chance) -> Json:
        return {"dice": list(throw(chance))}


def _result(state: CrapsRound, roll: Roll) -> Result:
    fates, pause = state.rules.fates(roll), state.settings.result_seconds
    returned, decided, standing = {}, {}, {}
    for guest, stack in state.cloth.stacks.items():
        paid, tested, left = 0, 0, []
        for bet in stack.bets:
            fate = fates[bet.spot.name]
            if fate.stands_on:
                left.append((bet, fate.stands_on))
            if fate.is_decided:
                tested += bet.stake
                paid += fate.net(bet.stake) + (0 if fate.stands_on else bet.stake)
        returned[guest], decided[guest] = paid, tested
        if left:
            standing[guest] = state.standing(guest, left)
    return Result(
        returned=returned,
        headline=RollHeadline(dice=list(roll.dice), point=roll.point, next_point=roll.next_point),
        reveal_seconds=min(LONGEST_THROW_SECONDS, pause * THROW_SHARE),
        pause_seconds=pause,
        memory=state.memory_after(roll),
        standing=standing,
        worst_case=state.worst_case_after(roll),
        decided=decided,
    )
