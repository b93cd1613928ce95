"""Recompute every round from its record and its log, and hold the ledger against it."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import gettext as _

from cashier.ledger import read_accounts
from core.money import format_amount
from core.refusals import Refusal
from core.translation import in_words
from games import log
from games.engine import records
from games.engine.payouts import WrongPayout
from games.engine.rounds import RoundState
from games.live.dealing.books import moved_in
from games.models import Round, Table


def differences() -> Iterator[str]:
    for table in Table.objects.all():
        at_stake = 0
        for row in table.rounds.order_by("opened_at").iterator():
            try:
                state = log.state_of(table, row)
                found = [*_in_the_record(row, state), *_in_the_ledger(row, state)]
            except Refusal as refusal:
                found = [in_words(refusal)]
            except WrongPayout as wrong:
                found = [in_words(wrong.phrase)]
            except Exception:  # a damaged log can break the rules in any way at all
                found = [_("Its moves cannot be replayed.")]
            else:
                at_stake += 0 if row.finished_at else state.staked
            yield from (f"{row.id}: {difference}" for difference in found)
        yield from (f"{table.slug}: {difference}" for difference in _at_the_table(table, at_stake))


def _in_the_record(row: Round, state: RoundState) -> Iterator[str]:
    if row.commitment != state.commitment:
        yield _("Its secret does not match its commitment.")
    if not row.finished_at:
        if state.result:
            yield _("It has a result, but was never settled.")
        return
    records.verify(state.game, row.record or {})
    if row.void_reason:
        if not row.record or not row.record.get("void") or row.record["secret"] != row.secret:
            yield _("Its record is not that of this voided round.")
        return
    shares = {(guest.id, state.stakes[guest], net) for guest, net in state.nets().items()}
    if set(row.shares.values_list("player", "staked", "net")) != shares:
        yield _("Its players' shares are not what its moves give.")
    if row.record != state.record():
        yield _("Its record is not what its moves give.")
    if (row.staked, row.returned) != (state.staked, state.staked + sum(state.nets().values())):
        yield _("Its totals are not what its moves give.")


def _in_the_ledger(row: Round, state: RoundState) -> Iterator[str]:
    funding, due = row.table.funding, Counter[str]()
    if row.finished_at:
        due.update({funding.player(guest.id): net for guest, net in state.nets().items()})
        due[funding.house] = -due.total()
    else:
        due.update({funding.player(guest.id): -stake for guest, stake in state.stakes.items()})
        due[funding.escrow] = state.staked
    moved = moved_in(row)
    for account in sorted(due.keys() | moved.keys()):
        if moved[account] != due[account]:
            yield _("It changed %(account)s by %(moved)s, but the rules give %(due)s.") % {
                "account": account,
                "moved": format_amount(moved[account]),
                "due": format_amount(due[account]),
            }


def _at_the_table(table: Table, at_stake: int) -> Iterator[str]:
    (escrow,) = read_accounts([table.funding.escrow]).values()
    if escrow.balance != at_stake:
        yield _("Its escrow holds %(held)s, but %(staked)s is at stake.") % {
            "held": format_amount(escrow.balance),
            "staked": format_amount(at_stake),
        }
    numbers = (
        Round.objects.finished()
        .filter(table=table)
        .order_by("number")
        .values_list("number", flat=True)
    )
    if list(numbers) != list(range(1, table.rounds_finished + 1)):
        yield _("Its rounds' numbers have a gap.")
