"""The ledger and the round records, which are exported and never imported."""

import json
from collections.abc import Iterator

from django.utils import timezone

from cashier.models import Transfer
from core.csv_writing import Cell, csv_lines
from core.money import as_decimal
from games.models import Round

_LEDGER_HEADER = (
    "id", "at", "day", "kind", "source", "target", "amount", "source_balance", "target_balance",
    "round", "rate", "reason",
)  # fmt: skip


def export_ledger() -> Iterator[str]:
    return csv_lines(_LEDGER_HEADER, map(_cells, Transfer.objects.order_by("pk").iterator()))


def export_rounds() -> Iterator[str]:
    finished = Round.objects.finished().order_by("finished_at", "table", "number")
    records = finished.values_list("record", flat=True).iterator()
    return (f"{json.dumps(record)}\n" for record in records)


def _cells(transfer: Transfer) -> list[Cell]:
    return [
        transfer.pk,
        timezone.localtime(transfer.at).replace(microsecond=0),
        transfer.day,
        transfer.kind,
        transfer.source_id,
        transfer.target_id,
        *map(as_decimal, (transfer.amount, transfer.source_balance, transfer.target_balance)),
        transfer.round,
        None if transfer.rate is None else as_decimal(transfer.rate),
        transfer.reason,
    ]
