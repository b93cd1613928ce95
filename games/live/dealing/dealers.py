"""Which dealer runs a table."""

from datetime import datetime

from games.live.dealing.books import Books
from games.live.dealing.cash_dealer import CashDealer
from games.live.dealing.dealer import Dealer
from games.live.dealing.machine_dealer import MachineDealer
from games.live.dealing.remembering_dealer import RememberingDealer
from games.live.dealing.table import LiveTable
from games.live.dealing.table_dealer import TableDealer


def dealer_for(table: LiveTable, books: Books, now: datetime) -> Dealer:
    if table.row.machine:
        return MachineDealer(table, books, now)
    if table.row.is_cash:
        return CashDealer(table, books, now)
    return (RememberingDealer if table.row.remembers else TableDealer)(table, books, now)
