"""The simulated casino's tables: some for each game in the catalogue that brings plays."""

from accounts.models import DoorPolicy
from cashier.models import CashierPolicy
from core.money import format_amount
from games.models import Table
from tests.simulation import model
from tests.simulation.by_replay import ByReplay
from tests.simulation.oracles import ORACLES, Oracle
from tests.support import plays
from tests.support.house import set_floor

LONGEST_CLOCK = 20  # seconds
PAST_ANY_DEADLINE = 30
CASH_LIMITS = {"seats": 4, "min_buy_in": "1.00", "max_buy_in": "50.00"}


def open_house():
    """Give the tables by their slugs."""
    CashierPolicy.locked()
    CashierPolicy.objects.update(starting_purse=model.PURSE)
    DoorPolicy.locked()
    DoorPolicy.objects.update(capacity=model.CAPACITY, reminder_minutes=24 * 60)
    tables = [table for game in plays.playable().values() for table in _tables_of(game)]
    set_floor(*tables, bank_capital=format_amount(model.CAPITAL))
    return {table.slug: table for table in Table.objects.all()}


def oracle_for(table):
    """A cash table has a model of its own, and asks its oracle nothing."""
    return ORACLES.get(table.game, Oracle if table.is_cash else ByReplay)(table.settings)


def _tables_of(game):
    if game.name not in ORACLES:
        table = plays.tables_of(game)[0] | (CASH_LIMITS if plays.is_cash(game) else {})
        waits = plays.waits_of(game, table)
        return [table | {name: min(wait, LONGEST_CLOCK) for name, wait in waits.items()}]
    return [
        {"slug": slug, "name": slug, "game": game.name, **settings}
        for slug, settings in ORACLES[game.name].tables.items()
    ]
