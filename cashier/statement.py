"""A player's own lines of the ledger."""

from typing import NamedTuple

from cashier.ledger import credits_of
from cashier.models import Transfer, chips_of, purse_of

PAGE_LINES = 50


class Movement(NamedTuple):
    change: int
    balance: int


class StatementLine(NamedTuple):
    transfer: Transfer
    purse: Movement | None
    chips: Movement | None
    credit: Movement | None


class StatementPage(NamedTuple):
    lines: list[StatementLine]
    older: int | None  # the `before` of the next page

    @property
    def has_credit(self) -> bool:
        return any(line.credit for line in self.lines)


def statement_of(player_id: int, before: int | None = None) -> StatementPage:
    """Newest first. Pages go by transfer, so that new lines do not shift them."""
    purse, chips = purse_of(player_id), chips_of(player_id)
    credit = [account.name for account in credits_of(player_id).values()]
    found = _newest([purse, chips, *credit], before, PAGE_LINES + 1)
    lines = [
        StatementLine(
            transfer,
            _movement(transfer, purse),
            _movement(transfer, chips),
            _movement(transfer, *credit),
        )
        for transfer in found[:PAGE_LINES]
    ]
    return StatementPage(lines, older=lines[-1].transfer.pk if len(found) > PAGE_LINES else None)


def _newest(accounts: list[str], before: int | None, count: int) -> list[Transfer]:
    """Each side of each account is read apart, by its index: an OR would sort all their history."""
    transfers = Transfer.objects.order_by("-pk")
    if before is not None:
        transfers = transfers.filter(pk__lt=before)
    ids: set[int] = set()
    for account in accounts:
        for side in (transfers.filter(source=account), transfers.filter(target=account)):
            ids.update(side.values_list("pk", flat=True)[:count])
    return list(transfers.filter(pk__in=sorted(ids)[-count:]))


def _movement(transfer: Transfer, *accounts: str) -> Movement | None:
    if transfer.source_id in accounts:
        return Movement(-transfer.amount, transfer.source_balance)
    if transfer.target_id in accounts:
        return Movement(transfer.amount, transfer.target_balance)
    return None
