"""A round of baccarat: bets go down, the clock runs out, and everyone shares one coup."""

from dataclasses import replace

from core.refusals import Phrase, gettext_noop
from games.baccarat import random_plays
from games.baccarat.description import describe, odds
from games.baccarat.rules import RULE_SETS, BaccaratRules
from games.baccarat.schema import BaccaratSettings, DealtScenario, UndealtScenario
from games.baccarat.shapes import SHAPES, CoupHeadline
from games.baccarat.tableau import DealtCoup, Side, deal, fresh_pack, total_of
from games.engine.chance import Chance
from games.engine.game import Json, Result, Step, Style
from games.engine.odds import Odds, Progress, rule_set_named
from games.spots.game import SpotsRound
from games.spots.one_draw import OneDrawGame

SECONDS_A_CARD = 1.6
DEALING_SHARE = 0.7  # of `result_seconds` at most; the rest is for looking at the result

BaccaratRound = SpotsRound[BaccaratRules, DealtCoup]


class Baccarat(OneDrawGame[BaccaratSettings, BaccaratRound]):
    name = "baccarat"
    title = gettext_noop("Baccarat")
    settings = BaccaratSettings
    shapes = SHAPES
    rule_sets = RULE_SETS
    recent_results = 48  # a bead plate of six by eight

    def odds(self, rules: str, progress: Progress, rounds: int | None = None) -> Odds:
        return odds(rule_set_named(rules, RULE_SETS))

    def describe(self, settings: BaccaratSettings) -> Json:
        return describe(RULE_SETS[settings.rules])

    def open(self, settings: BaccaratSettings) -> BaccaratRound:
        return SpotsRound(settings, RULE_SETS[settings.rules])

    def time_up(self, state: BaccaratRound, chance: Chance) -> Step[BaccaratRound]:
        coup, pause = deal(fresh_pack(chance)), state.settings.result_seconds
        dealt = replace(state, outcome=coup)
        result = Result(
            returned=dealt.returned(),
            headline=_headline(coup),
            reveal_seconds=min(SECONDS_A_CARD * len(coup.cards), pause * DEALING_SHARE),
            pause_seconds=pause,
        )
        return Step(dealt, result=result)

    def random_play(self, seen: Json, style: Style, chance: Chance) -> Json | None:
        return random_plays.random_play(seen, style, chance)

    def recount(self, event: Json) -> Phrase | None:
        message = gettext_noop(
            "The player's hand made %(player_total)s (%(player)s), "
            "and the banker's %(banker_total)s (%(banker)s)"
        )
        hands = {side: " ".join(event[f"{side}_cards"]) for side in ("player", "banker")}
        return Phrase(message, event | hands)

    def circumstances(self, state: BaccaratRound) -> Json:
        return {"cards": list(map(str, state.outcome.cards))} if state.outcome else {}

    def outcome_in(self, record: Json) -> str:
        shown = _headline(DealtScenario.read({**record, "bets": []}).coup())
        totals = sorted([shown["player_total"], shown["banker_total"]], reverse=True)
        pairs = (f"({side} pair)" for side in shown["pairs"])
        return " ".join([shown["winner"], "{} to {}".format(*totals), *pairs])

    def replay(self, scenario: Json) -> list[int]:
        dealt = DealtScenario.read(scenario)
        rules, coup = RULE_SETS[dealt.rules], dealt.coup()
        return [rules.net(rules.spot(bet.spot), bet.stake, coup) for bet in dealt.bets]

    def count_stakes(self, scenario: Json) -> int:
        return len(UndealtScenario.read(scenario).bets)

    def redraw(self, scenario: Json, chance: Chance) -> Json:
        return {"cards": list(map(str, deal(fresh_pack(chance)).cards))}


def _headline(coup: DealtCoup) -> CoupHeadline:
    pairs: dict[Side, bool] = {"player": coup.ending.player_pair, "banker": coup.ending.banker_pair}
    return {
        "player_cards": list(map(str, coup.player)),
        "banker_cards": list(map(str, coup.banker)),
        "player_total": total_of(coup.player),
        "banker_total": total_of(coup.banker),
        "winner": coup.ending.winner,
        "pairs": [side for side, has_one in pairs.items() if has_one],
    }
