"""The ledger and the round records, which are exported and never imported."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache

from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone

from cashier.models import Transfer
from core.csv_writing import Cell, csv_lines
from core.formulas import escape_formulas
from core.money import format_amount
from games.models import Round

_LEDGER_HEADER = (
    "id", "at", "day", "kind", "source", "target", "amount", "source_balance", "target_balance",
    "round", "rate", "reason",
)  # fmt: skip


def export_ledger() -> Iterator[str]:
    return csv_lines(_LEDGER_HEADER, _ledger_rows(), as_they_are=True)


def export_rounds() -> Iterator[str]:
    finished = Round.objects.finished().order_by("finished_at", "table", "number")
    records = finished.values_list("record", flat=True).iterator()
    return (f"{json.dumps(record)}\n" for record in records)


def _ledger_rows() -> Iterator[tuple[Cell, ...]]:
    """Rows that follow each other have most of their cells in common, which are written once."""
    # Reading a time would take longer than all the rest of its row.
    at, day = (Cast(name, TextField()) for name in ("at", "day"))
    transfers = Transfer.objects.order_by("pk").values_list("pk", at, day, *_LEDGER_HEADER[3:])
    time, text = (lru_cache(maxsize=4096)(write) for write in (_local_time, escape_formulas))
    for pk, at, day, kind, source, target, *amounts, round_id, rate, reason in transfers.iterator():
        texts = text(kind), text(source), text(target)
        rate = None if rate is None else format_amount(rate)
        yield (
            pk,
            time(at),
            day,
            *texts,
            *map(format_amount, amounts),
            text(round_id),
            rate,
            text(reason),
        )


def _local_time(stored: str) -> str:
    moment = datetime.fromisoformat(stored)
    in_utc = moment if moment.tzinfo else moment.replace(tzinfo=UTC)  # as SQLite has it
    return timezone.localtime(in_utc).replace(microsecond=0).isoformat()
