"""The audit of the whole house, taken while play goes on."""

from itertools import chain
from typing import NamedTuple

from cashier import audit as ledger_audit
from cashier.models import Transfer
from casino.report import audit as report_audit
from core.db_snapshot import read_snapshot
from games import audit as rounds_audit
from games.models import Round
from nights import audit as nights_audit


class Audit(NamedTuple):
    first_difference: str | None
    transfers: int
    rounds: int


def audit() -> Audit:
    checks = (ledger_audit, rounds_audit, nights_audit, report_audit)
    with read_snapshot():
        return Audit(
            next(chain.from_iterable(each.differences() for each in checks), None),
            transfers=Transfer.objects.count(),
            rounds=Round.objects.finished().count(),
        )
