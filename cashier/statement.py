"""A player's own lines of the ledger."""

from typing import NamedTuple

from django.db.models import Q

from cashier.models import Transfer, chips_of, purse_of

PAGE_LINES = 50


class Movement(NamedTuple):
    change: int
    balance: int


class Line(NamedTuple):
    transfer: Transfer
    purse: Movement | None
    chips: Movement | None


class Page(NamedTuple):
    lines: list[Line]
    older: int | None  # the `before` of the next page


def statement_of(player_id: int, before: int | None = None) -> Page:
    """Newest first. Pages go by transfer, so that new lines do not shift them."""
    purse, chips = accounts = purse_of(player_id), chips_of(player_id)
    transfers = Transfer.objects.filter(Q(source__in=accounts) | Q(target__in=accounts))
    if before is not None:
        transfers = transfers.filter(pk__lt=before)
    found = list(transfers.order_by("-pk")[: PAGE_LINES + 1])
    lines = [
        Line(transfer, _movement(transfer, purse), _movement(transfer, chips))
        for transfer in found[:PAGE_LINES]
    ]
    return Page(lines, older=lines[-1].transfer.pk if len(found) > PAGE_LINES else None)


def _movement(transfer: Transfer, account: str) -> Movement | None:
    if transfer.source_id == account:
        return Movement(-transfer.amount, transfer.source_balance)
    if transfer.target_id == account:
        return Movement(transfer.amount, transfer.target_balance)
    return None
