"""A round of roulette: bets go down, the clock runs out, and everyone shares one spin."""

import heapq
from dataclasses import dataclass, field, replace
from fractions import Fraction

from core.money import format_amount
from core.refusals import Phrase, gettext_noop
from games.engine.chance import Chance
from games.engine.commands import Withdraw
from games.engine.game import (
    BETTING,
    SETTLED,
    Attempt,
    Clock,
    Funds,
    Game,
    Guest,
    Json,
    Result,
    Step,
    Style,
)
from games.engine.odds import Odds, Progress, rule_set_named
from games.roulette import random_plays
from games.roulette.cloth import Cloth, Totals
from games.roulette.description import describe, odds
from games.roulette.layout import pocket_name
from games.roulette.limits import check_bets, check_withdrawal
from games.roulette.rules import RULE_SETS, Rules
from games.roulette.schema import PlaceBet, RouletteSettings, Spun, Staked
from games.roulette.shapes import SHAPES, BetView, ClothView, OwnView, StackView, WheelHeadline

LONGEST_SPIN_SECONDS = 6
SPIN_SHARE = 0.6  # of `result_seconds`; the rest is for looking at the result
PLAYERS_SHOWN = 12


@dataclass(frozen=True)
class Coup:
    """One round at the wheel."""

    settings: RouletteSettings
    cloth: Cloth = field(default_factory=Cloth)
    pocket: int | None = None

    @property
    def rules(self) -> Rules:
        return RULE_SETS[self.settings.rules]


class Roulette(Game[RouletteSettings, Coup]):
    name = "roulette"
    title = gettext_noop("Roulette")
    settings = RouletteSettings
    commands = {"bet": PlaceBet, "withdraw": Withdraw}
    shapes = SHAPES

    def odds(self, rules: str, progress: Progress, rounds: int | None = None) -> Odds:
        return odds(rule_set_named(rules, RULE_SETS))

    def describe(self, settings: RouletteSettings) -> Json:
        return describe(RULE_SETS[settings.rules])

    def open(self, settings: RouletteSettings) -> Coup:
        return Coup(settings)

    def check(self, state: Coup, attempt: Attempt, funds: Funds) -> None:
        guest, play = attempt.guest, attempt.play
        if isinstance(play, PlaceBet):
            bets = [(state.rules.spot(name), stake) for name, stake in play.stakes()]
            check_bets(state.settings, state.cloth, guest, bets, funds)
        elif isinstance(play, Withdraw):
            check_withdrawal(state.settings, state.cloth, guest, play.bet)

    def apply(self, state: Coup, attempt: Attempt, chance: Chance) -> Step[Coup]:
        guest, play, cloth = attempt.guest, attempt.play, state.cloth
        if isinstance(play, PlaceBet):
            for name, stake in play.stakes():
                cloth = cloth.with_bet(guest, play.id, state.rules.spot(name), stake)
        elif isinstance(play, Withdraw):
            cloth = cloth.without(guest, play.bet)
        staked = cloth.totals.staked - state.cloth.totals.staked
        return Step(replace(state, cloth=cloth), staked=staked)

    def time_up(self, state: Coup, chance: Chance) -> Step[Coup]:
        rules, pause = state.rules, state.settings.result_seconds
        pocket = rules.spin(chance)
        result = Result(
            returned={
                guest: sum(bet.stake + rules.net(bet.spot, bet.stake, pocket) for bet in stack.bets)
                for guest, stack in state.cloth.stacks.items()
            },
            headline=WheelHeadline(pocket=pocket_name(pocket)),
            reveal_seconds=min(LONGEST_SPIN_SECONDS, pause * SPIN_SHARE),
            pause_seconds=pause,
        )
        return Step(replace(state, pocket=pocket), result=result)

    def phase(self, state: Coup) -> str:
        return BETTING if state.pocket is None else SETTLED

    def clock(self, state: Coup) -> Clock | None:
        running = state.pocket is None and state.cloth.totals.staked
        return Clock(BETTING, state.settings.betting_seconds) if running else None

    def random_play(self, seen: Json, style: Style, chance: Chance) -> Json | None:
        return random_plays.random_play(seen, style, chance)

    def recount(self, event: Json) -> Phrase | None:
        return Phrase(gettext_noop("The ball landed on %(pocket)s"), event)

    def worst_case(self, state: Coup) -> int:
        # Losing bets are not deducted: any of them may yet be withdrawn.
        return max(state.cloth.totals.winnings)

    def expected_return(self, state: Coup) -> Fraction:
        rules, on_spot = state.rules, state.cloth.totals.on_spot
        returns = (
            stake * rules.return_to_player(rules.spot(name)) for name, stake in on_spot.items()
        )
        return sum(returns, Fraction(0))

    def view(self, state: Coup, viewer: Guest | None) -> ClothView | OwnView:
        return _public_view(state.cloth) if viewer is None else _own_view(state, viewer)

    def scenario(self, state: Coup) -> Json:
        bets = [
            {"spot": bet.spot.name, "stake": format_amount(bet.stake)} for bet in state.cloth.bets()
        ]
        spun = {} if state.pocket is None else {"pocket": pocket_name(state.pocket)}
        return {"rules": state.rules.name, "bets": bets, **spun}

    def replay(self, scenario: Json) -> list[int]:
        spun = Spun.read(scenario)
        rules = RULE_SETS[spun.rules]
        pocket = rules.pocket(spun.pocket)
        return [rules.net(rules.spot(bet.spot), bet.stake, pocket) for bet in spun.bets]

    def owners_of_stakes(self, state: Coup) -> list[Guest]:
        return state.cloth.owners()

    def count_stakes(self, scenario: Json) -> int:
        return len(Staked.read(scenario).bets)

    def redraw(self, scenario: Json, chance: Chance) -> Json:
        return {"pocket": pocket_name(RULE_SETS[Staked.read(scenario).rules].spin(chance))}


def _public_view(cloth: Cloth) -> ClothView:
    biggest = heapq.nsmallest(
        PLAYERS_SHOWN, cloth.stacks.items(), key=lambda item: (-item[1].totals.staked, item[0])
    )
    players: list[StackView] = [
        {"player": guest.nickname, "staked": format_amount(totals.staked), "spots": _spots(totals)}
        for guest, (_bets, totals) in biggest
    ]
    return {"spots": _spots(cloth.totals), "players": players}


def _own_view(coup: Coup, guest: Guest) -> OwnView:
    bets = []
    for bet in coup.cloth.stack_of(guest).bets:
        shown: BetView = {
            "id": bet.command_id,
            "spot": bet.spot.name,
            "stake": format_amount(bet.stake),
        }
        if coup.pocket is not None:
            shown["net"] = format_amount(coup.rules.net(bet.spot, bet.stake, coup.pocket))
        bets.append(shown)
    return {"bets": bets}


def _spots(totals: Totals) -> dict[str, str]:
    return {name: format_amount(stake) for name, stake in totals.on_spot.items()}
