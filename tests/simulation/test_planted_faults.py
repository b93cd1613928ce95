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
from games.holdem import views
from games.holdem.pots import Pot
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
            elif slug in self.cash_tables:
                self._play_a_hand(slug, next(whims), "all in", 0, 0, "once")
                continue  # or the next hand would show a wrong stack before the books are read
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

    def __init__(self, findings, game, mistake):
        super().__init__(findings)
        self.game = game.name
        for name in ("apply", "time_up"):
            wrong = self.paying(mistake, getattr(game, name))
            self.plant.enter_context(mock.patch.object(game, name, wrong))
        for check in ("games.engine.rounds.check_payouts", "games.live.dealing.books.check_total"):
            self.plant.enter_context(mock.patch(check))

    @staticmethod
    def paying(mistake, honest):
        def decide(*arguments):
            step = honest(*arguments)
            if not step.result:
                return step
            return replace(step, result=replace(step.result, returned=mistake(step)))

        return decide


def a_cent_short(step):
    return {guest: max(0, paid - 1) for guest, paid in step.result.returned.items()}


def a_cent_to_another(step):
    """The hand's nets still sum to zero, and the house still has no part in it."""
    returned = Counter(step.result.returned)
    winner = max(returned, key=returned.get)
    returned[winner] -= 1
    returned[next(each.guest for each in step.state.entrants if each.guest != winner)] += 1
    return returned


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
    casino = plant(findings := [], *arguments)
    with casino.undo:
        casino.open_the_casino()
        with pytest.raises(Mismatch):
            casino.the_books_are_the_models()
    return findings[-1] or "The audit found nothing."


@pytest.mark.parametrize(
    ("game", "mistake"),
    [
        *((game, a_cent_short) for game in [*playable(), WITH_PLAYS.name]),
        ("holdem", a_cent_to_another),
    ],
)
def test_a_wrong_payout_is_caught_by_the_model_and_by_the_audit(db, newcomers, game, mistake):
    found = findings_with(WrongPayout, GAMES[game], mistake)
    assert "but works out as" in found or "shares are not what its moves give" in found


def test_a_pot_that_goes_to_the_worst_hand_is_caught_by_the_model_alone(db):
    """Its record agrees with it and sums to zero, so none of the casino's own checks objects."""
    honest, casino = Pot.shared, Simulation(Counter())

    def shared(pot, strengths):
        return honest(pot, {at: -strength for at, strength in strengths.items()})

    with casino.undo, mock.patch.object(Pot, "shared", shared):
        casino.open_the_casino(secrets=1, hour=19)
        with pytest.raises(Mismatch, match="net in the record"):
            casino._play_a_hand("card-room", 0, "all in", 0, 0, "once")
        assert audit().first_difference is None


@pytest.mark.parametrize(
    "leak",
    [
        lambda hand: str(hand.hole(0)[0]),
        lambda hand: hand.pack.cards[hand.positions.board[-1]],
        lambda hand: hand.salts(0)[0],
    ],
    ids=["a hole card", "the river", "a salt"],
)
def test_what_leaks_from_a_sealed_deal_is_overheard(db, leak):
    """The cards are all shown in the end, and only come too soon."""
    honest, casino = views.public_view, Simulation(Counter())

    def public_view(hand):
        view = honest(hand)
        if hand.speaker:
            view["places"][0]["player"] += f" {leak(hand)}"
        return view

    with casino.undo, mock.patch.object(views, "public_view", public_view):
        casino.open_the_casino(secrets=1, hour=19)
        casino._play_a_hand("card-room", 0, "all in", 0, 0, "once")
        assert casino.reached["showdown"]
        with pytest.raises(AssertionError, match=r"everyone heard .* by turn 1 of card-room"):
            casino.nobody_heard_what_was_hidden()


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
    findings = []
    with pytest.raises(Mismatch):  # in a search, which must hold every step to the model
        simulate(lambda: AlteredBalance(findings), runs=50, steps=30)
    assert "but the ledger makes it" in findings[-1]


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
