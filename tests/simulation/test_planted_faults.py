"""With a fault planted in the casino, the model and the audit both object."""

import itertools
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from unittest import mock

import pytest
from django.db.models import F
from hypothesis.stateful import initialize, invariant

from cashier.ledger import open_ledger
from cashier.models import BANK, OWNER, Account, Transfer
from casino.actions.audit import audit
from games.catalog import GAMES
from games.live.dealing.remembering_dealer import RememberingDealer
from tests.games.cards.newcomers import WITH_PLAYS, WITHOUT_PLAYS
from tests.simulation.driver import Mismatch
from tests.simulation.floor import PAST_ANY_DEADLINE
from tests.simulation.machine import Simulation
from tests.simulation.running import play_until_bets_stand, simulate
from tests.support.plays import playable

Kind = Transfer.Kind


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
