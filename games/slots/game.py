"""A round at a slot machine: one player, one play, on a `Machine` built for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from core.money import as_decimal, format_amount
from core.refusals import Phrase, Refusal, gettext_noop
from games.engine.chance import Chance
from games.engine.commands import Wager
from games.engine.distribution import Forecast
from games.engine.game import (
    BETTING,
    SETTLED,
    Attempt,
    Cabinet,
    DecidedBet,
    Funds,
    Guest,
    Json,
    Result,
    Step,
    Style,
)
from games.engine.lab import LabRules
from games.engine.machine import MachineGame
from games.engine.odds import Odds, Progress, rule_set_named
from games.engine.shapes import Shaped
from games.slots import random_plays, results
from games.slots.description import describe, headline, odds
from games.slots.example import example_settings
from games.slots.machine import Outcome
from games.slots.modes import LONGEST_MEMORY, MODES
from games.slots.prizes import History, draw
from games.slots.schema import Memory, Scenario, SlotsSettings, Unplayed, as_prizes, as_written
from games.slots.shapes import SHAPES, MachineView

LONGEST_SPIN_SECONDS = 4
SPIN_SHARE = 0.84  # of `play_seconds`; the rest is for looking at the result


@dataclass(frozen=True)
class Pull:
    """One round. Until it is played, it has neither a cabinet nor an outcome."""

    settings: SlotsSettings
    found: Cabinet | None = None
    outcome: Outcome | None = None


class Slots(MachineGame[SlotsSettings, Pull]):
    name = "slots"
    title = gettext_noop("Slot machine")
    settings = SlotsSettings
    commands = {"play": Wager}
    shapes = SHAPES

    def odds(self, rules: str, progress: Progress, rounds: int | None = None) -> Odds:
        return odds(example_settings(rule_set_named(rules, MODES).name))

    def describe(self, settings: SlotsSettings) -> Json:
        return describe(settings)

    def starting_takings(self, settings: SlotsSettings) -> int:
        return settings.takings

    def stoppage(self, settings: SlotsSettings, memory: Json) -> Refusal | None:
        if not settings.acceptance.is_stuck(as_prizes(settings.prizes), _history(memory)):
            return None
        message = gettext_noop(
            "After the prizes that it has paid, this machine’s mode would never accept another, "
            "so it takes no more plays. It reopens on the next business day, or when staff say so."
        )
        return Refusal("round_closed", message)

    def machine_view(self, settings: SlotsSettings, takings: int, memory: Json) -> MachineView:
        machine = settings.build(takings, _history(memory))
        return {
            "takings": format_amount(takings),
            "history": as_written(machine.history),
            "withholding": {
                "-".join(prize.combination): objection
                for prize in machine.prizes
                if (objection := machine.objection_to(prize))
            },
        }

    def open(self, settings: SlotsSettings) -> Pull:
        return Pull(settings)

    def check(self, state: Pull, attempt: Attempt, funds: Funds) -> None:
        found = _cabinet(attempt)
        if state.outcome:
            raise Refusal("round_closed", gettext_noop("This round has been played."))
        if stoppage := self.stoppage(state.settings, found.memory):
            raise stoppage
        _check_credit(found.credit, state.settings.price)

    def apply(self, state: Pull, attempt: Attempt, chance: Chance) -> Step[Pull]:
        settings, found = state.settings, _cabinet(attempt)
        machine = settings.build(found.takings, _history(found.memory), found.credit)
        outcome = machine.play(draw(machine.cells, chance))
        result = Result(
            returned={attempt.guest: outcome.paid},
            headline=headline(outcome),
            reveal_seconds=min(LONGEST_SPIN_SECONDS, settings.play_seconds * SPIN_SHARE),
            pause_seconds=settings.play_seconds,
            memory=_memory(machine.history),
        )
        played = replace(state, found=found, outcome=outcome)
        return Step(played, staked=settings.price, result=result)

    def time_up(self, state: Pull, chance: Chance) -> Step[Pull]:
        return Step(state)  # nothing plays automatically

    def phase(self, state: Pull) -> str:
        return SETTLED if state.outcome else BETTING

    def clock(self, state: Pull) -> None:
        return None

    def random_play(self, seen: Json, style: Style, chance: Chance) -> Json | None:
        return random_plays.random_play(seen)

    def recount(self, event: Json) -> Phrase | None:
        message = (
            gettext_noop("%(fruits)s, and the prize was withheld")
            if event["withheld"]
            else gettext_noop("%(fruits)s, which paid %(prize)s")
        )
        fruits = [Phrase(fruit) for fruit in event["fruits"]]
        return Phrase(message, {"fruits": fruits, "prize": Decimal(event["prize"])})

    def worst_case(self, state: Pull) -> int:
        return 0  # prizes come out of the takings, never out of the bank

    def expected_return(self, state: Pull) -> Fraction:
        return state.settings.price * Fraction(odds(state.settings).figures[0].share)

    def forecast(self, record: Json) -> Forecast:
        return results.forecast(record)

    def decided_bets(self, record: Json) -> Sequence[DecidedBet]:
        return results.decided_bets(record)

    def lab_rules(self) -> Sequence[LabRules]:
        return [results.lab_rules(example_settings(mode)) for mode in MODES]

    def lab_rules_of(self, settings: SlotsSettings) -> LabRules:
        return results.lab_rules(settings)

    def view(self, state: Pull, viewer: Guest | None) -> Shaped:
        return headline(state.outcome) if viewer and state.outcome else {}

    def scenario(self, state: Pull) -> Json:
        design = state.settings.written()
        del design["takings"], design["play_seconds"]
        if not (state.found and state.outcome):
            return {"machine": design, "plays": []}
        credit, takings, memory = state.found
        return {
            "machine": {**design, "takings": format_amount(takings), **memory},
            "credit": format_amount(credit),
            "plays": [list(map(str, state.outcome.fruits))],
        }

    def replay(self, scenario: Json) -> list[int]:
        given = Scenario.read(scenario)
        found = given.machine
        machine = found.build(found.takings, as_prizes(found.history), given.credit)
        nets = []
        for fruits in given.plays:
            _check_credit(machine.credit, found.price)
            nets.append(machine.play(tuple(fruits)).paid - found.price)
        return nets

    def count_stakes(self, scenario: Json) -> int:
        return len(Unplayed.read(scenario).plays)

    def redraw(self, scenario: Json, chance: Chance) -> Json:
        return {"plays": [list(map(str, draw(Unplayed.read(scenario).machine.cells, chance)))]}


def _cabinet(attempt: Attempt) -> Cabinet:
    assert attempt.cabinet, "every play at a machine comes with its cabinet"
    return attempt.cabinet


def _check_credit(credit: int, price: int) -> None:
    if credit < price:
        message = gettext_noop("A play costs %(price)s, and your credit is %(credit)s.")
        raise Refusal(
            "insufficient_credit", message, price=as_decimal(price), credit=as_decimal(credit)
        )


def _history(memory: Json) -> History:
    return as_prizes(Memory.read(memory).history)


def _memory(history: History) -> Json:
    return {"history": as_written(history[-LONGEST_MEMORY:])} if history else {}
