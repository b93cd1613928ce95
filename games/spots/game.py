"""A round of bets on spots: they go down, the clock runs out, and everyone shares one draw."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, Generic, TypeVar

from core.frozen import changed
from core.money import format_amount
from core.refusals import Phrase
from games.engine.chance import Chance
from games.engine.commands import Play, Withdraw, Withdrawal
from games.engine.game import BETTING, SETTLED, Attempt, Clock, Funds, Game, Guest, Json, Step
from games.engine.settings import TableSettings
from games.engine.shapes import Shaped
from games.spots.cloth import Cloth, SpotBet, Stack
from games.spots.limits import check_bets, check_withdrawal
from games.spots.schema import BetOnSpots
from games.spots.shapes import OwnView
from games.spots.spot import OutcomeT, SpotRules
from games.spots.views import bet_view, cloth_view

TableSettingsT = TypeVar("TableSettingsT", bound=TableSettings)
RulesT = TypeVar("RulesT", bound=SpotRules[Any, Any])


@dataclass(frozen=True)
class SpotsRound(Generic[RulesT, OutcomeT]):
    settings: TableSettings
    rules: RulesT
    cloth: Cloth = field(default_factory=Cloth)
    outcome: OutcomeT | None = None

    def returned(self) -> dict[Guest, int]:
        """Once drawn, if every bet is then decided."""
        net, outcome = self.rules.net, self.outcome
        return {
            guest: sum(bet.stake + net(bet.spot, bet.stake, outcome) for bet in stack.bets)
            for guest, stack in self.cloth.stacks.items()
        }


RoundT = TypeVar("RoundT", bound=SpotsRound[Any, Any])


class SpotsGame(Game[TableSettingsT, RoundT]):
    """Takes the bets and shows them. The game's own `time_up` draws, and sets the `outcome`."""

    commands: ClassVar[Mapping[str, type[Play]]] = {"bet": BetOnSpots, "withdraw": Withdraw}

    @abstractmethod
    def circumstances(self, state: RoundT) -> Json:
        """A scenario's fields beside `rules` and `bets`."""

    def withdrawn(self, state: RoundT, stack: Stack, withdrawal: Withdrawal) -> Sequence[SpotBet]:
        """Which of a player's bets the command takes off the cloth."""
        return [bet for bet in stack.bets if withdrawal.names(bet.command_id, bet.spot.name)]

    def check(self, state: RoundT, attempt: Attempt, funds: Funds) -> None:
        guest, play = attempt.guest, attempt.play
        if isinstance(play, BetOnSpots):
            check_bets(state.settings, state.cloth, guest, _stakes(state, play), funds)
        elif isinstance(play, Withdrawal):
            stack = state.cloth.stack_of(guest)
            check_withdrawal(state.settings, stack, self.withdrawn(state, stack, play))

    def apply(self, state: RoundT, attempt: Attempt, chance: Chance) -> Step[RoundT]:
        guest, play, cloth = attempt.guest, attempt.play, state.cloth
        if isinstance(play, BetOnSpots):
            cloth = cloth.with_bets(guest, play.id, _stakes(state, play))
        elif isinstance(play, Withdrawal):
            cloth = cloth.without(guest, self.withdrawn(state, cloth.stack_of(guest), play))
        return Step(changed(state, cloth=cloth), cloth.staked - state.cloth.staked)

    def phase(self, state: RoundT) -> str:
        return BETTING if state.outcome is None else SETTLED

    def clock(self, state: RoundT) -> Clock | None:
        running = state.outcome is None and state.cloth.staked
        return Clock(BETTING, state.settings.betting_seconds) if running else None

    def recount_spot(self, state: RoundT, spot: str) -> Phrase:
        words: Phrase = state.rules.spot(spot).words
        return words

    def worst_case(self, state: RoundT) -> int:
        # Losing bets are not deducted: any of them may yet be withdrawn.
        return state.cloth.cover.most

    def expected_return(self, state: RoundT) -> Fraction:
        return expected_of(state.rules, state.cloth.on_spot)

    def view(self, state: RoundT, viewer: Guest | None) -> Shaped:
        if viewer is None:
            return cloth_view(state.cloth)
        net, outcome = state.rules.net, state.outcome
        return OwnView(
            bets=[
                bet_view(bet, None if outcome is None else net(bet.spot, bet.stake, outcome))
                for bet in state.cloth.stack_of(viewer).bets
            ]
        )

    def scenario(self, state: RoundT) -> Json:
        bets = [
            {"spot": bet.spot.name, "stake": format_amount(bet.stake)}
            for _guest, bet in state.cloth.in_order
        ]
        return {"rules": state.rules.name, "bets": bets, **self.circumstances(state)}

    def owners_of_stakes(self, state: RoundT) -> list[Guest]:
        return [guest for guest, _bet in state.cloth.in_order]


def expected_of(rules: SpotRules[Any, Any], on_spot: Mapping[str, int]) -> Fraction:
    returns = (stake * rules.return_to_player(rules.spot(name)) for name, stake in on_spot.items())
    return sum(returns, Fraction(0))


def _stakes(state: SpotsRound[Any, Any], bet: BetOnSpots) -> list[tuple[Any, int]]:
    if bet.spot is not None and bet.stake is not None:
        return [(state.rules.spot(bet.spot), bet.stake)]
    return [(state.rules.spot(name), stake) for name, stake in bet.stakes()]
