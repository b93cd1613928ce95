"""A round of any game: its secret, its seeds, who has what at stake, and the game's state."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

from rpds import HashTrieMap

from core.money import format_amount
from core.refusals import Refusal
from core.schema import Settings
from games.engine.chance import METHOD_VERSION, Chance, commitment_to
from games.engine.commands import Wager
from games.engine.game import AnyGame, Attempt, Guest, Json, Result, Step
from games.engine.payouts import check_payouts


class WrongStake(RuntimeError):
    """A step that moves chips which cannot be booked. A fault in the game, and so no `Refusal`."""


def stakes_moved(step: Step[Any], player: Guest | None) -> Mapping[Guest, int]:
    """What a step takes from each player's chips. `player` made the play, unless time ran out."""
    if player:
        return {**step.staked_by, player: step.staked_by.get(player, 0) + step.staked}
    if step.staked:
        raise WrongStake("`time_up` must say whose chips it moves, in `staked_by`.")
    return step.staked_by


@dataclass(frozen=True)
class RoundState:
    game: AnyGame
    id: str
    secret: bytes = field(repr=False)
    state: Any = field(repr=False)
    seeds: tuple[str, ...] = ()
    # A persistent map, so that a bet costs the same however many players there are.
    stakes: HashTrieMap[Guest, int] = field(default_factory=HashTrieMap)
    staked: int = 0
    seats: HashTrieMap[Guest, int] = field(default_factory=HashTrieMap)  # where each has bet
    result: Result | None = None
    drawn: int = 0  # how many words of chance its steps have used

    @classmethod
    def open(cls, game: AnyGame, settings: Settings, round_id: str, secret: bytes) -> Self:
        return cls(game, round_id, secret, game.open(settings))

    @property
    def commitment(self) -> str:
        return commitment_to(self.secret)

    @property
    def phase(self) -> str:
        return self.game.phase(self.state)

    def after(self, attempt: Attempt) -> tuple[Self, Step[Any]]:
        guest, play, seeds, seats = attempt.guest, attempt.play, self.seeds, self.seats
        # A seed after the first draw would change the words that were drawn already.
        if isinstance(play, Wager) and play.seed and guest not in self.stakes and not self.drawn:
            seeds += (play.seed,)
        if isinstance(play, Wager) and attempt.seat:
            seats = seats.insert(guest, attempt.seat)
        chance = Chance(self.secret, self.id, seeds, self.drawn)
        step = self.game.apply(self.state, attempt, chance)
        return self._with(step, guest, chance.close(), seeds, seats), step

    def after_time_up(self) -> tuple[Self, Step[Any]]:
        chance = Chance(self.secret, self.id, self.seeds, self.drawn)
        step = self.game.time_up(self.state, chance)
        return self._with(step, None, chance.close(), self.seeds, self.seats), step

    def _with(
        self,
        step: Step[Any],
        player: Guest | None,
        drawn: int,
        seeds: tuple[str, ...],
        seats: HashTrieMap[Guest, int],
    ) -> Self:
        stakes, staked = self.stakes, self.staked
        for guest, amount in stakes_moved(step, player).items():
            held = stakes.get(guest, 0 if guest == player else None)
            if held is None:
                raise WrongStake(f"Player {guest.id} has made no play in {self.id}.")
            if not isinstance(amount, int) or held + amount < 0:
                raise WrongStake(f"Player {guest.id} has {held} at stake, and cannot add {amount}.")
            stakes, staked = stakes.insert(guest, held + amount), staked + amount
        # Not `replace`, which takes several times as long, at every bet.
        return type(self)(
            self.game,
            self.id,
            self.secret,
            step.state,
            seeds,
            stakes,
            staked,
            seats,
            step.result,
            drawn,
        )

    def nets(self) -> dict[Guest, int]:
        """Each player's gain or loss. Without a result, nobody has either."""
        returned = self.result.returned if self.result else dict(self.stakes)
        return {
            guest: returned.get(guest, 0) - stake for guest, stake in self.stakes.items() if stake
        }

    def expected_return(self) -> Fraction | None:
        return self.game.expected_return(self.state) if self.result else None

    def record(self) -> Json:
        """The round's record, secret included. One without a result is recorded as void.

        It raises `WrongPayout` if the result pays anyone otherwise, so no such round is booked.
        """
        scenario = self.game.scenario(self.state)
        if self.result:
            try:
                net = self.game.replay(scenario)
            except Refusal as refusal:  # a fault in the game: it must not pass for a harmless no
                raise RuntimeError(f"{self.id} cannot replay its own scenario") from refusal
            owners = self.game.owners_of_stakes(self.state)
            check_payouts(self.stakes, self.result.returned, net, owners)
        else:
            net = [0] * self.game.count_stakes(scenario)
            drawn = self.game.redraw(scenario, Chance(self.secret, self.id, self.seeds))
            scenario = {name: scenario[name] for name in scenario if name not in drawn}
            scenario["void"] = True
        return {
            "version": METHOD_VERSION,
            "round": self.id,
            "commitment": self.commitment,
            "secret": self.secret.hex(),
            "seeds": list(self.seeds),
            "game": self.game.name,
            **scenario,
            "net": [format_amount(amount) for amount in net],
        }
