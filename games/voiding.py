"""Staff void a round: its stakes go back, and those that stood before it stand on."""

import logging
from dataclasses import replace
from datetime import timedelta
from itertools import starmap

from django.db import transaction
from django.utils import timezone
from rpds import HashTrieMap

from accounts.audit_trail import Attribution
from core.money import format_amount
from core.refusals import Refusal, gettext_noop
from games import log
from games.engine.game import BETTING, Guest
from games.engine.rounds import RoundState
from games.funding import Funding
from games.live.dealing.books import Books, moved_in
from games.live.dealing.dealers import dealer_for
from games.live.dealing.table import LiveRound, LiveTable
from games.live.writer import saving
from games.live.writer.cache import owner_of
from games.models import Round, Table

logger = logging.getLogger(__name__)

STUCK_AFTER = timedelta(seconds=30)  # past its deadline, which a working table never is


@transaction.atomic
def void_open_rounds(attribution: Attribution) -> None:
    """For when their secrets are out, so that not even a hand that has been dealt can stand."""
    for row in list(Round.objects.unfinished().order_by("pk")):
        void_round(row, attribution, even_if_dealt=True)


@transaction.atomic
def void_round(row: Round, attribution: Attribution, *, even_if_dealt: bool = False) -> None:
    """Only this round is loaded, so it works where the table itself no longer does."""
    table = Table.objects.select_for_update().get(pk=row.table_id)
    row, now = Round.objects.get(pk=row.pk), timezone.now()
    if row.finished_at:
        raise Refusal("round_closed", gettext_noop("Round %(id)s is already over."), id=row.id)
    replayed = _replayed_if_possible(table, row) or log.empty(table, row)
    state = _with_the_ledgers_stakes(replayed, row, table.funding)
    is_stuck = table.fault or (row.deadline and now - row.deadline > STUCK_AFTER)
    if state.phase != BETTING and not (is_stuck or even_if_dealt):
        message = gettext_noop("Round %(id)s has been dealt and is going on, so it stands.")
        raise Refusal("round_closed", message, id=row.id)
    current, books = LiveRound(row, state, owner_of(row)), Books(now)
    alone = LiveTable.bare(table, now)
    dealer_for(alone, books, now).void(current, attribution.reason)
    saving.save([alone])
    books.save()
    at_stake = (state.staked, state.staked - row.returned)
    before, after = ({"at stake": format_amount(amount)} for amount in at_stake)
    attribution.record(gettext_noop("Voided a round"), row, before, after)


def _replayed_if_possible(table: Table, row: Round) -> RoundState | None:
    try:
        state = log.state_of(table, row)
        state.record()
    except Exception:
        logger.warning("Round %s cannot be replayed", row.id)
        return None
    return state


def _with_the_ledgers_stakes(state: RoundState, row: Round, funding: Funding) -> RoundState:
    """What goes back is what each player really put in, whatever a faulty game makes of it."""
    moved = moved_in(row)
    inherited = {guest: each.stake for guest, each in log.standing_in(row).items()}
    players = row.moves.filter(player__isnull=False).values_list("player", "player__nickname")
    stakes = {
        guest: inherited.get(guest, 0) - moved[funding.player(guest.id)]
        for guest in {*inherited, *starmap(Guest, players)}
    }
    staked = sum(stakes.values())
    return replace(state, stakes=HashTrieMap(stakes), staked=staked, inherited=inherited)
