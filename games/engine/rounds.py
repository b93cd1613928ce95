"""A round of any game: its secret, its seeds, who has what at stake, and the game's state."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from rpds import HashTrieMap, HashTrieSet

from core.frozen import changed
from core.money import format_amount
from core.refusals import Refusal, gettext_noop
from core.schema import Settings
from games.engine.cash import CashGame
from games.engine.chance import METHOD_VERSION, Chance, commitment_to
from games.engine.commands import Seed, Wager
from games.engine.game import AnyGame, Attempt, Funds, Guest, Json, Result, Step
from games.engine.payouts import check_payouts, check_zero_sum
from games.engine.remembering import Inheritance, InheritingGame, RememberingGame
from games.engine.sealing import SEALED_VERSION, SealedGame, SealedPack

_WITH_A_SEED = (Wager, Seed)


class WrongStake(RuntimeError):
    """A step that moves chips which cannot be booked. A fault in the game, and so no `Refusal`."""


def stakes_moved(step: Step[Any], player: Guest | None) -> Mapping[Guest, int]:
    """What a step takes from each player's chips. `player` made the play, unless time ran out."""
    if player and not step.staked_by:
        return {player: step.staked}
    if player:
        return {**step.staked_by, player: step.staked_by.get(player, 0) + step.staked}
    if step.staked:
        raise WrongStake("`time_up` must say whose chips it moves, in `staked_by`.")
    return step.staked_by


def commitment_for(game: AnyGame, round_id: str, secret: bytes) -> str:
    if isinstance(game, SealedGame):
        return game.sealed_pack(secret, round_id).commitment
    return commitment_to(secret)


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
    seats: HashTrieMap[Guest, int] = field(
        default_factory=HashTrieMap
    )  # each one's, as they came in
    result: Result | None = None
    drawn: int = 0  # how many words of chance its steps have used
    inherited: Mapping[Guest, int] = field(default_factory=dict)  # the stakes that it opened with
    seeded: HashTrieSet[Guest] = field(default_factory=HashTrieSet)
    pack: SealedPack | None = None  # of a sealed deal

    @classmethod
    def open(cls, game: AnyGame, settings: Settings, round_id: str, secret: bytes) -> Self:
        if not isinstance(game, SealedGame):
            return cls(game, round_id, secret, game.open(settings))
        pack = game.sealed_pack(secret, round_id)
        return cls(game, round_id, secret, game.take_pack(game.open(settings), pack), pack=pack)

    def inheriting(self, inheritance: Inheritance) -> Self:
        assert isinstance(self.game, InheritingGame)
        stakes = {guest: standing.stake for guest, standing in inheritance.standing.items()}
        return replace(
            self,
            state=self.game.inherit(self.state, inheritance),
            stakes=HashTrieMap(stakes),
            staked=sum(stakes.values()),
            inherited=stakes,
        )

    def dealing_in(self, guest: Guest, seat: int, stack: int) -> Self:
        assert isinstance(self.game, CashGame)
        return replace(
            self,
            state=self.game.deal_in(self.state, guest, seat, stack),
            stakes=self.stakes.insert(guest, 0),
            seats=self.seats.insert(guest, seat),
        )

    def setting_away(self, guest: Guest, *, is_away: bool) -> Self | None:
        assert isinstance(self.game, CashGame)
        state = self.game.set_away(self.state, guest, is_away=is_away)
        return None if state is None else replace(self, state=state)

    @property
    def commitment(self) -> str:
        return self.pack.commitment if self.pack else commitment_to(self.secret)

    @property
    def dealt_in(self) -> Collection[Guest]:
        """Those who take part whether or not they stake anything."""
        return self.seats if isinstance(self.game, CashGame) else ()

    @property
    def phase(self) -> str:
        return self.game.phase(self.state)

    def check(self, attempt: Attempt, funds: Funds) -> None:
        if isinstance(attempt.play, Seed):
            self._check_seed(attempt)
        self.game.check(self.state, attempt, funds)

    def _check_seed(self, attempt: Attempt) -> None:
        if not (self.dealt_in or self.stakes.get(attempt.guest)):
            message = gettext_noop("Only a player with a bet on the table can send a seed.")
            raise Refusal("illegal_action", message)
        if not self._seed_in(attempt):
            message = gettext_noop("This round takes no more seeds of yours.")
            raise Refusal("illegal_action", message)

    def after(self, attempt: Attempt) -> tuple[Self, Step[Any]]:
        guest, play, seats = attempt.guest, attempt.play, self.seats
        seeds, seeded = self.seeds, self.seeded
        if seed := self._seed_in(attempt):
            seeds, seeded = (*seeds, seed), seeded.insert(guest)
        if attempt.seat and isinstance(play, Wager):
            seats = seats.insert(guest, attempt.seat)
        chance = self._chance(seeds, self.drawn)
        step = self.game.apply(self.state, attempt, chance)
        return self._with(step, guest, chance.close(), seeds, seeded, seats), step

    def after_time_up(self) -> tuple[Self, Step[Any]]:
        chance = self._chance(self.seeds, self.drawn)
        step = self.game.time_up(self.state, chance)
        return self._with(step, None, chance.close(), self.seeds, self.seeded, self.seats), step

    def after_releasing(self, guest: Guest) -> tuple[Self, Step[Any]] | None:
        assert isinstance(self.game, RememberingGame)
        if not (step := self.game.release(self.state, guest)):
            return None
        return self._with(step, guest, self.drawn, self.seeds, self.seeded, self.seats), step

    def _chance(self, seeds: tuple[str, ...], drawn: int = 0) -> Chance:
        key = bytes.fromhex(self.pack.commitment) if self.pack else self.secret
        return Chance(key, self.id, seeds, drawn)

    def _seed_in(self, attempt: Attempt) -> str | None:
        """Each player has one. After the first draw it would change the words drawn already."""
        guest, play = attempt.guest, attempt.play
        if not (isinstance(play, _WITH_A_SEED) and play.seed) or self.drawn or guest in self.seeded:
            return None
        is_late = isinstance(play, Wager) and guest in self.stakes and guest not in self.inherited
        return None if is_late else play.seed

    def _with(
        self,
        step: Step[Any],
        player: Guest | None,
        drawn: int,
        seeds: tuple[str, ...],
        seeded: HashTrieSet[Guest],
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
        return changed(
            self,
            state=step.state,
            seeds=seeds,
            stakes=stakes,
            staked=staked,
            seats=seats,
            result=step.result,
            drawn=drawn,
            seeded=seeded,
        )

    @cached_property
    def held_after(self) -> Mapping[Guest, int]:
        """What the result leaves each player, paid out or still standing."""
        if not self.result:
            return dict(self.stakes)
        held = dict(self.result.returned)
        for guest, standing in self.result.standing.items():
            held[guest] = held.get(guest, 0) + standing.stake
        return held

    def nets(self) -> dict[Guest, int]:
        """Each player's gain or loss. Without a result, nobody has either."""
        held = self.held_after
        return {guest: held.get(guest, 0) - stake for guest, stake in self._played(self.stakes)}

    def decided(self) -> dict[Guest, int]:
        """The stakes that the result is about: one that merely stands waits for a later round."""
        decided = self.result.decided if self.result else None
        return dict(self._played(self.stakes if decided is None else decided))

    def _played(self, stakes: Mapping[Guest, int]) -> list[tuple[Guest, int]]:
        dealt_in = self.dealt_in
        return [(guest, stake) for guest, stake in stakes.items() if stake or guest in dealt_in]

    def expected_return(self) -> Fraction | None:
        return self.game.expected_return(self.state) if self.result else None

    def record(self) -> Json:
        """The round's record, with all that proves it. One without a result is recorded as void.

        It raises `WrongPayout` if the result pays anyone otherwise, so no such round is booked.
        """
        scenario = self.game.scenario(self.state)
        if self.result:
            try:
                net = self.game.replay(scenario)
            except Refusal as refusal:  # a fault in the game: it must not pass for a harmless no
                raise RuntimeError(f"{self.id} cannot replay its own scenario") from refusal
            owners = self.game.owners_of_stakes(self.state)
            check_payouts(self.stakes, self.held_after, net, owners)
            if isinstance(self.game, CashGame):
                check_zero_sum(net)
        else:
            net = [0] * self.game.count_stakes(scenario)
            scenario = {**self._without_its_draws(scenario), "void": True}
        return {
            "version": SEALED_VERSION if self.pack else METHOD_VERSION,
            "round": self.id,
            "commitment": self.commitment,
            **self._proof(scenario),
            "game": self.game.name,
            **scenario,
            "net": [format_amount(amount) for amount in net],
        }

    def _without_its_draws(self, scenario: Json) -> Json:
        if isinstance(self.game, SealedGame):
            return self.game.undealt(scenario)
        drawn = self.game.redraw(scenario, self._chance(self.seeds))
        return {name: scenario[name] for name in scenario if name not in drawn}

    def _proof(self, scenario: Json) -> Json:
        if not (pack := self.pack):
            return {"secret": self.secret.hex(), "seeds": list(self.seeds)}
        assert isinstance(self.game, SealedGame)
        shown = self.game.locate(scenario, len(pack.seals), self._chance(self.seeds))
        if any(pack.cards[position] != card for position, card in shown.items()):
            raise RuntimeError(f"{self.id} shows a card that is not the one sealed.")
        salts = {card: pack.salts[position] for position, card in shown.items()}
        return {"seals": list(pack.seals), "seeds": list(self.seeds), "salts": salts}
