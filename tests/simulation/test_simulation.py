"""The casino agrees with the model. With a fault planted in it, model and audit both object."""

import itertools
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from unittest import mock

import pytest
from django.db.models import F
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import initialize, invariant, run_state_machine_as_test

from cashier.ledger import open_ledger
from cashier.models import BANK, OWNER, Account, Transfer
from casino.actions.audit import audit
from games.catalog import GAMES
from games.live.dealing.remembering_dealer import RememberingDealer
from tests.games.cards.newcomers import WITH_PLAYS, WITHOUT_PLAYS
from tests.simulation.driver import Mismatch
from tests.simulation.floor import PAST_ANY_DEADLINE
from tests.simulation.machine import Simulation
from tests.simulation.oracles import ORACLES
from tests.support.plays import playable
from tests.support.search import EFFORT, SEED

Kind = Transfer.Kind


MUST_REACH = {
    *(f"{game} {outcome}" for game in playable() for outcome in ("paid", "lost")),
    "act", "collect", "not_admitted", "round_closed", "resent",
    "restart in mid-round", "day closed in mid-round", "line at the door", "craps stood",
}  # fmt: skip


def simulate(make, runs, steps, number=SEED, shrink=False):
    limits = settings(
        max_examples=runs,
        stateful_step_count=steps,
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(seed(number)(make), settings=limits)


def test_whatever_happens_the_books_are_the_models(db):
    reached = Counter()
    # What a seed draws changes with the source, so a search that falls short goes on a little.
    for number, runs in enumerate([12 * EFFORT] + [4] * 16, SEED):
        # Shrinking takes minutes, so it is for longer searches. The steps are printed either way.
        simulate(lambda: Simulation(reached), runs, 60, number, shrink=EFFORT > 1)
        if not (missed := MUST_REACH - (+reached).keys()):
            break
    print(dict(sorted(reached.items())))  # noqa: T201
    assert not missed


def play_until_bets_stand(casino, whims):
    """Three of them, into a round that has opened."""
    while len(casino._bets_that_stood()) < 3:
        casino.play_on(0, [(who, next(whims), 1_30) for who in range(3)], 0, "once", then=[])


@pytest.mark.parametrize("has_an_oracle", [True, False])
def test_standing_bets_each_end_once_through_all_that_befalls_a_table(
    db, monkeypatch, has_an_oracle
):
    """What a short search may miss. Without an oracle, it is as a new game that remembers."""
    if not has_an_oracle:
        monkeypatch.delitem(ORACLES, "craps")
    casino, whims = Simulation(reached := Counter()), itertools.count()
    with casino.undo:
        casino.open_the_casino(secrets=1, hour=19)
        for befall in (
            lambda: casino.see_to_a_standing_bet(0, 0, "after a crash", "seed"),
            lambda: [casino.see_to_a_standing_bet(n, 1, "once", "spot") for n in range(2)],
            lambda: casino.restart_a_worker(0),
            lambda: (casino._place_bets("dice", [(0, 1, 2_50)], 0, "once", False), casino.void(0)),
            lambda: casino.see_to_a_standing_bet(0, 1, "to both workers", "leave"),
            lambda: casino.switch_off_for_hours(13),
            lambda: casino.close_or_reopen(len(casino.tables)),
        ):
            play_until_bets_stand(casino, whims)
            befall()
            casino.the_books_are_the_models()
        casino._place_bets("dice", [(0, 1, 2_50)], 1, "once", then_ready=True)
        casino.teardown()
    wanted = {"seed", "withdraw by spot", "restart with bets standing", "craps voided", "released"}
    if has_an_oracle:
        wanted |= {f"a craps bet ended {end}" for end in ("paid", "lost", "returned")}
    assert wanted <= (+reached).keys()


class Planted(Simulation):
    """Once the model has objected, the audit gets the same books, without the plant's help."""

    game = None  # that of the first table

    def __init__(self, findings):
        super().__init__(Counter())
        self.findings, self.plant = findings, ExitStack()
        self.undo.push(self.plant)

    @initialize()
    def open_the_casino(self):
        """And play until the game has paid once, which spares the search."""
        super().open_the_casino(secrets=1, hour=19)
        slug = next(slug for slug, table in self.tables.items() if self.game in {None, table.game})
        whims = itertools.count()
        while not self.reached[f"{self.tables[slug].game} paid"]:
            if slug in self.machines:
                self.play_a_machine(self.machines.index(slug), 0, 1_00, [next(whims)], 0, "once")
            else:
                bets = [(who, next(whims), 1_00) for who in range(3)]
                choices = [next(whims) for _ in bets]
                self._bet_and_choose(slug, bets, 0, "once", choices)
            self.time_passes(PAST_ANY_DEADLINE, 0)

    def tamper(self):
        pass

    @invariant()
    def the_books_are_the_models(self):
        self.tamper()
        try:
            super().the_books_are_the_models()
        except Mismatch:
            self.plant.close()
            self.findings.append(audit().first_difference)
            raise


class WrongPayout(Planted):
    """With the checks at booking taken out, which would halt the table first."""

    def __init__(self, findings, game):
        super().__init__(findings)
        self.game = game.name
        for name in ("apply", "time_up"):
            wrong = self.a_cent_short(getattr(game, name))
            self.plant.enter_context(mock.patch.object(game, name, wrong))
        for check in ("games.engine.rounds.check_payouts", "games.live.dealing.books.check_total"):
            self.plant.enter_context(mock.patch(check))

    @staticmethod
    def a_cent_short(honest):
        def decide(*arguments):
            step = honest(*arguments)
            if not step.result:
                return step
            returned = {guest: max(0, paid - 1) for guest, paid in step.result.returned.items()}
            return replace(step, result=replace(step.result, returned=returned))

        return decide


class DoubleSettlement(Planted):
    """Under new keys, since the database refuses the same ones. The ledger itself stays sound."""

    def tamper(self):
        if paid := Transfer.objects.filter(kind=Kind.PAYOUT).first():
            with open_ledger() as ledger:
                escrow, amount, again = paid.source_id, paid.amount, {"round_id": paid.round}
                ledger.post(Kind.HOUSE_LOSS, BANK, escrow, amount, key="again:house", **again)
                ledger.post(Kind.PAYOUT, escrow, paid.target_id, amount, key="again", **again)


class AlteredBalance(Planted):
    """With the owner's account altered too, so that the total still comes to nothing."""

    def tamper(self):
        if stake := Transfer.objects.filter(kind=Kind.STAKE).first():
            Account.objects.filter(name=stake.source_id).update(balance=F("balance") + 1)
            Account.objects.filter(name=OWNER).update(balance=F("balance") - 1)


def findings_with(plant, *arguments):
    findings = []
    with pytest.raises(Mismatch):
        simulate(lambda: plant(findings, *arguments), runs=50, steps=30)
    return findings[-1] or "The audit found nothing."


@pytest.mark.parametrize("game", [*playable(), WITH_PLAYS.name])
def test_a_wrong_payout_is_caught_by_the_model_and_by_the_audit(db, newcomers, game):
    found = findings_with(WrongPayout, GAMES[game])
    assert "but works out as" in found or "shares are not what its moves give" in found


def test_a_new_game_is_simulated_if_it_brings_plays(db, newcomers):
    runs = []

    class AtTheNewGame(Planted):
        game = WITH_PLAYS.name

        def __init__(self):
            super().__init__(findings=[])
            runs.append(self)

    simulate(AtTheNewGame, runs=2, steps=20)
    assert any(run.reached[f"{WITH_PLAYS.name} paid"] for run in runs)
    assert all(WITHOUT_PLAYS.name not in run.tables for run in runs if run.model)


def test_a_double_settlement_is_caught_by_the_model_and_by_the_audit(db):
    assert "It changed bank by" in findings_with(DoubleSettlement)


def test_an_altered_balance_is_caught_by_the_model_and_by_the_audit(db):
    assert "but the ledger makes it" in findings_with(AlteredBalance)


def dropped(returned, standing):
    return returned, dict(sorted(standing.items())[1:])


def paid_though_it_stands(returned, standing):
    more = {guest: returned[guest] + each.stake for guest, each in standing.items()}
    return {**returned, **more}, standing


@pytest.mark.parametrize("mistake", [dropped, paid_though_it_stands])
def test_a_mistake_with_a_standing_stake_is_caught_by_the_model_and_by_the_audit(db, mistake):
    """With the check at booking taken out, which would halt the table first."""
    honest, casino = RememberingDealer._finish, Simulation(Counter())

    def finish(dealer, current, returned, kind, standing):
        returned, standing = mistake(returned, standing)
        honest(dealer, current, returned, kind, standing)

    def play():
        play_until_bets_stand(casino, itertools.count())
        casino._look("dice", casino.guests[0], 0)
        casino.the_books_are_the_models()

    with casino.undo:
        casino.open_the_casino(secrets=1, hour=19)
        with (
            mock.patch.object(RememberingDealer, "_finish", finish),
            mock.patch("games.live.dealing.books.check_total"),
            pytest.raises(Mismatch),
        ):
            play()
        assert audit().first_difference.startswith("dice-")
