"""Recompute every round from its record and its log, and hold the ledger against it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, pairwise

from django.db.models import Count, Max, Min
from django.utils.translation import gettext as _

from cashier.ledger import read_accounts
from core.money import format_amount, parse_amount
from core.refusals import Refusal
from core.sql import Prepared
from core.translation import in_words
from games import log
from games.discretion import discreetly
from games.engine import records
from games.engine.game import Guest, Json, Standing
from games.engine.payouts import WrongPayout
from games.engine.remembering import RememberingGame
from games.engine.rounds import RoundState
from games.live.dealing.books import moved_in
from games.models import Move, Round, Share, Table

_AT_ONCE = 20

_SHARES = Prepared(
    lambda round_id: Share.objects.filter(round=round_id).values_list("player", "staked", "net")
)


def differences() -> Iterator[str]:
    for table in Table.objects.all():
        at_stake, memory = 0, Json()
        for row, heir in pairwise(chain(_rounds_in_order(table), [None])):
            assert row
            try:
                with discreetly(table):
                    state = log.state_of(table, row)
                left = log.standing_in(heir) if heir else {}
                found = [*_in_the_record(row, state), *_in_the_ledger(row, state, left)]
                if table.is_cash and not row.finished_at:
                    found += _in_the_stacks(row, state)
                if table.inherits:
                    found += _in_the_succession(row, state, memory, left)
                    memory = _memory_after(row, state)
            except Refusal as refusal:
                found = [in_words(refusal)]
            except WrongPayout as wrong:
                found = [in_words(wrong.phrase)]
            except Exception:  # a damaged log can break the rules in any way at all
                found = [_("Its moves cannot be replayed.")]
            else:
                at_stake += 0 if row.finished_at else state.staked
            yield from (f"{row.id}: {difference}" for difference in found)
        for difference in _at_the_table(table, at_stake, memory):
            yield f"{table.slug}: {difference}"


def _rounds_in_order(table: Table) -> Iterator[Round]:
    """A few at a time, and by an index: sorted together, all their records would be in memory."""
    yield from table.rounds.filter(number__isnull=False).order_by("number").iterator(_AT_ONCE)
    yield from table.rounds.filter(number=None).order_by("opened_at").iterator(_AT_ONCE)


def _in_the_record(row: Round, state: RoundState) -> Iterator[str]:
    if row.commitment != state.commitment:
        yield _("Its secret does not match its commitment.")
    if not row.finished_at:
        if state.result:
            yield _("It has a result, but was never settled.")
        return
    records.verify(state.game, row.record or {})
    if row.void_reason:
        record = row.record or {}
        if not record.get("void") or record["commitment"] != state.commitment:
            yield _("Its record is not that of this voided round.")
        return
    nets, decided = state.nets(), state.decided()
    shares = {(guest.id, staked, nets[guest]) for guest, staked in decided.items()}
    if set(_SHARES.rows(round_id=row.id)) != shares:
        yield _("Its players' shares are not what its moves give.")
    if row.record != state.record():
        yield _("Its record is not what its moves give.")
    if (row.staked, row.returned - row.staked) != (sum(decided.values()), sum(nets.values())):
        yield _("Its totals are not what its moves give.")


def _in_the_succession(
    row: Round, state: RoundState, memory: Json, left: Mapping[Guest, Standing]
) -> Iterator[str]:
    """`memory` is what the rounds before it left, and `left` what the next one opened with."""
    if row.memory != memory:
        yield _("It did not open with what the table remembered.")
    if state.result:
        is_right = left == state.result.standing
    else:  # a void hands on nothing, or else all that outlasts one
        is_right = not left or (bool(row.void_reason) and left == _outlasting_its_void(row))
    if not is_right:
        yield _("The next round did not open with the stakes that it left standing.")


def _outlasting_its_void(row: Round) -> Mapping[Guest, Standing]:
    state = log.replayed(log.as_opened(row.table, row), row)
    assert isinstance(state.game, RememberingGame)
    return state.game.outlasting_a_void(state.state)


def _memory_after(row: Round, state: RoundState) -> Json:
    remembered = state.result.memory if state.result else None
    return (row.memory or {}) if remembered is None else remembered


def _in_the_ledger(row: Round, state: RoundState, left: Mapping[Guest, Standing]) -> Iterator[str]:
    funding, due = row.table.funding, Counter[str]()
    if row.finished_at:
        due.update({funding.player(guest.id): net for guest, net in state.nets().items()})
        due[funding.house] = -due.total()
        held = {guest: each.stake for guest, each in left.items()}
    else:
        held = dict(state.stakes)
    # What it inherited was in the escrow already, and what it holds at its end still is.
    inherited = {guest: -each.stake for guest, each in log.standing_in(row).items()}
    for guest, stake in (*held.items(), *inherited.items()):
        due[funding.player(guest.id)] -= stake
        due[funding.escrow] += stake
    moved = moved_in(row)
    for account in sorted(due.keys() | moved.keys()):
        if moved[account] != due[account]:
            yield _("It changed %(account)s by %(moved)s, but the rules give %(due)s.") % {
                "account": account,
                "moved": format_amount(moved[account]),
                "due": format_amount(due[account]),
            }


def _in_the_stacks(row: Round, state: RoundState) -> Iterator[str]:
    """A running hand goes by the stacks in its log, and never asks the ledger again."""
    lined_up = row.moves.filter(body__type=log.DEALT_IN).order_by("step")
    for pk, body in lined_up.values_list("player", "body"):
        (stack,) = read_accounts([row.table.funding.player(pk)]).values()
        if stack.balance != (due := parse_amount(body["stack"]) - state.stakes[Guest(pk, "")]):
            yield _("Player %(player)s has a stack of %(stack)s, but its moves give %(due)s.") % {
                "player": pk,
                "stack": format_amount(stack.balance),
                "due": format_amount(due),
            }


def _at_the_table(table: Table, at_stake: int, memory: Json) -> Iterator[str]:
    if table.inherits and table.memory != memory:
        yield _("It does not remember what its last round left.")
    (escrow,) = read_accounts([table.funding.escrow]).values()
    if escrow.balance != at_stake:
        yield _("Its escrow holds %(held)s, but %(staked)s is at stake.") % {
            "held": format_amount(escrow.balance),
            "staked": format_amount(at_stake),
        }
    if table.is_cash:
        yield from _stacks_without_a_seat(table)
    finished = table.rounds.finished()  # no two have the same number
    found = finished.aggregate(
        all=Count("pk"),
        numbered=Count("number"),
        low=Min("number", default=1),
        high=Max("number", default=0),
    )
    if found != dict.fromkeys(found, table.rounds_finished) | {"low": 1}:
        yield _("Its rounds' numbers have a gap.")


def _stacks_without_a_seat(table: Table) -> Iterator[str]:
    """No dealer would ever send such a stack home."""
    players = Move.objects.filter(table=table, player__isnull=False).values_list(
        "player", flat=True
    )
    unseated = players.exclude(player__in=table.seats.values("player")).distinct()
    for pk in unseated.order_by("player"):
        (stack,) = read_accounts([table.funding.player(pk)]).values()
        if stack.balance:
            yield _("Player %(player)s has a stack of %(stack)s, but no seat.") % {
                "player": pk,
                "stack": format_amount(stack.balance),
            }
