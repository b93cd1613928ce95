"""The audit of the whole house, taken while play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import NamedTuple

from django.db import connection, transaction

from cashier import audit as ledger_audit
from cashier.models import Transfer
from games import audit as rounds_audit
from games.models import Round


class Audit(NamedTuple):
    first_difference: str | None
    transfers: int
    rounds: int


def audit() -> Audit:
    with _one_moment():
        return Audit(
            next(chain(ledger_audit.differences(), rounds_audit.differences()), None),
            transfers=Transfer.objects.count(),
            rounds=Round.objects.finished().count(),
        )


@contextmanager
def _one_moment() -> Iterator[None]:
    """Read the database as it is now, without holding up those who write."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
