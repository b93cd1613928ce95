"""A round of roulette: bets go down, the clock runs out, and everyone shares one spin."""

from dataclasses import replace

from core.refusals import Phrase, gettext_noop
from games.engine.chance import Chance
from games.engine.game import Json, Result, Step, Style
from games.engine.lab import LabBet
from games.engine.odds import Odds, Progress, rule_set_named
from games.roulette import random_plays
from games.roulette.description import describe, lab_bets, odds
from games.roulette.layout import colour_of, pocket_name
from games.roulette.rules import RULE_SETS, Rules
from games.roulette.schema import RouletteSettings, Spun, Staked
from games.roulette.shapes import SHAPES, WheelHeadline
from games.spots.game import SpotsRound
from games.spots.one_draw import OneDrawGame

LONGEST_SPIN_SECONDS = 6
SPIN_SHARE = 0.6  # of `result_seconds`; the rest is for looking at the result

Coup = SpotsRound[Rules, int]  # its outcome is a pocket


class Roulette(OneDrawGame[RouletteSettings, Coup]):
    name = "roulette"
    title = gettext_noop("Roulette")
    settings = RouletteSettings
    shapes = SHAPES
    rule_sets = RULE_SETS

    def odds(self, rules: str, progress: Progress, rounds: int | None = None) -> Odds:
        return odds(rule_set_named(rules, RULE_SETS))

    def describe(self, settings: RouletteSettings) -> Json:
        return describe(RULE_SETS[settings.rules])

    def open(self, settings: RouletteSettings) -> Coup:
        return SpotsRound(settings, RULE_SETS[settings.rules])

    def time_up(self, state: Coup, chance: Chance) -> Step[Coup]:
        pocket, pause = state.rules.spin(chance), state.settings.result_seconds
        spun = replace(state, outcome=pocket)
        result = Result(
            returned=spun.returned(),
            headline=WheelHeadline(pocket=pocket_name(pocket)),
            reveal_seconds=min(LONGEST_SPIN_SECONDS, pause * SPIN_SHARE),
            pause_seconds=pause,
        )
        return Step(spun, result=result)

    def random_play(self, seen: Json, style: Style, chance: Chance) -> Json | None:
        return random_plays.random_play(seen, style, chance)

    def recount(self, event: Json) -> Phrase | None:
        return Phrase(gettext_noop("The ball landed on %(pocket)s"), event)

    def recount_spot(self, state: Coup, spot: str) -> Phrase:
        return Phrase(spot)  # as on the round's page

    def circumstances(self, state: Coup) -> Json:
        return {} if state.outcome is None else {"pocket": pocket_name(state.outcome)}

    def outcome_in(self, record: Json) -> str:
        # With its colour it stays text, and no spreadsheet takes 00 for 0.
        pocket = RULE_SETS[record["rules"]].pocket(record["pocket"])
        return f"{pocket_name(pocket)} {colour_of(pocket)}"

    def lab_bets(self, rules: Rules) -> list[LabBet]:
        return lab_bets(rules)

    def replay(self, scenario: Json) -> list[int]:
        spun = Spun.read(scenario)
        rules = RULE_SETS[spun.rules]
        pocket = rules.pocket(spun.pocket)
        return [rules.net(rules.spot(bet.spot), bet.stake, pocket) for bet in spun.bets]

    def count_stakes(self, scenario: Json) -> int:
        return len(Staked.read(scenario).bets)

    def redraw(self, scenario: Json, chance: Chance) -> Json:
        return {"pocket": pocket_name(RULE_SETS[Staked.read(scenario).rules].spin(chance))}
