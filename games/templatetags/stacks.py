from django import template

from cashier.models import Transfer
from cashier.statement import StatementLine
from games.balance import Balance
from games.collecting import entry_name
from games.models import Table

register = template.Library()


@register.filter
def cash_table_in(transfer: Transfer, balance: Balance) -> Table | None:
    """The table at which it changed the player's stack, if it did."""
    tables = balance.cash_tables
    return tables.get(transfer.source_id) or tables.get(transfer.target_id)


@register.filter
def have_a_stack_in(lines: list[StatementLine], balance: Balance) -> bool:
    return any(cash_table_in(line.transfer, balance) for line in lines)


register.filter("named_at", entry_name)
