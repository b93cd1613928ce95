"""A machine as data for pages, so that what they say is what it does."""

from core.money import format_amount
from core.refusals import gettext_noop
from games.engine.game import Json
from games.engine.odds import Odds
from games.slots.machine import SHORT_TAKINGS, Outcome
from games.slots.odds import machine_odds
from games.slots.prizes import FRUITS, count_combinations
from games.slots.schema import Design, SlotsSettings, as_prizes
from games.slots.shapes import PlayHeadline, WithheldView

TAKINGS_OBJECTION = gettext_noop("The machine’s takings are too low to pay it.")


def odds(design: Design) -> Odds:
    return machine_odds(design.cells, design.price, design.acceptance, as_prizes(design.prizes))


def describe(settings: SlotsSettings) -> Json:
    mode, its_odds = settings.acceptance, odds(settings)
    figures = {figure.key: figure for figure in its_odds.figures}
    prizes = sorted(as_prizes(settings.prizes), key=lambda prize: -prize.amount)
    return {
        "written": settings.written(),
        "mode": mode,
        "prizes": prizes,
        "fruits": FRUITS,
        "combinations": count_combinations(settings.cells),
        "objections": {SHORT_TAKINGS: TAKINGS_OBJECTION, mode.name: mode.objection},
        "odds": its_odds,
        "true_return": figures["return"],
        "stops": figures.get("stops"),
    }


def headline(outcome: Outcome) -> PlayHeadline:
    withheld: WithheldView | None = None
    if outcome.prize and outcome.withheld:
        withheld = {"prize": format_amount(outcome.prize.amount), "reason": outcome.withheld}
    return {
        "fruits": list(map(str, outcome.fruits)),
        "prize": format_amount(outcome.paid),
        "withheld": withheld,
    }
