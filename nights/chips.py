"""A night's own books: its bank, and the chips that it gives."""

from django.db.models import F

from cashier.counter import tell_open_pages
from cashier.ledger import Ledger
from cashier.models import BANK, OWNER, Account, Transfer, chips_of, in_books_of
from core.money import LARGEST_AMOUNT
from games.models import NightGuest
from games.tables import collect_from_tables, give_starting_takings
from nights.models import Night

Kind = Transfer.Kind

# So much that only a table's limits refuse a bet, and still far inside a 64-bit column.
BANK_CAPITAL = 100_000 * LARGEST_AMOUNT


def open_the_books(ledger: Ledger, night: Night) -> None:
    owner, bank = in_books_of(night.pk, OWNER), in_books_of(night.pk, BANK)
    ledger.post(Kind.NIGHT_BANK, owner, bank, BANK_CAPITAL, key=f"starting-{bank}")
    for machine in night.tables.machines():
        give_starting_takings(ledger, machine)


def give(ledger: Ledger, guest: NightGuest, amount: int, kind: Kind, key: str) -> None:
    """Or take back, if the amount is negative. The key need be unique only in the night."""
    owner, chips = in_books_of(guest.night_id, OWNER), chips_of(guest.player_id, guest.night_id)
    source, target = (owner, chips) if amount > 0 else (chips, owner)
    ledger.post(kind, source, target, abs(amount), key=in_books_of(guest.night_id, key))
    NightGuest.objects.filter(pk=guest.pk).update(given=F("given") + amount)
    tell_open_pages(guest.player)


def collect_all_credit(ledger: Ledger, night: Night) -> None:
    prefix = in_books_of(night.pk, "credit:")
    held = Account.objects.filter(name__startswith=prefix, balance__gt=0)
    players = {int(each.name.removeprefix(prefix).partition(":")[0]) for each in held}
    for player_id in sorted(players):
        collect_from_tables(ledger, player_id, night.pk)
