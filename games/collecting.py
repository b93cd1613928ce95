"""A player's chips in machines and at cash tables: where they are, and what has come back."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from cashier.models import Transfer
from cashier.templatetags.amounts import amount
from core.sql import Prepared
from games.balance import Balance, Credit
from games.models import Seat, Table

_SEATS = Prepared(
    lambda player, tables: Seat.objects.filter(player=player, table__in=tables).values_list(
        "table", "is_leaving"
    )
)


class HeldStack(NamedTuple):
    table: Table
    amount: int
    is_leaving: bool  # it comes back by itself, once the hand is over


def held_stacks(player_id: int, stacks: list[Credit]) -> list[HeldStack]:
    seats = _seats_of(player_id, stacks)
    return [HeldStack(table, chips, seats.get(table.pk, False)) for table, chips in stacks]


def what_came_back(player_id: int, before: Balance) -> str:
    """After the player has left the casino, which collects all that it can."""
    said = [credit_collected(before), *stacks_collected(player_id, before.stacks)]
    return " ".join(filter(None, said))


def credit_collected(before: Balance) -> str:
    credit = sum(each.amount for each in before.in_machines)
    words = _("%(credit)s of credit has gone from the machines back into your chips.")
    return words % {"credit": amount(credit)} if credit else ""


def stacks_collected(player_id: int, before: list[Credit]) -> Iterator[str]:
    """A stack goes home with its seat, so one whose seat is still taken has not."""
    still_seated = _seats_of(player_id, before)
    for table, chips in before:
        if table.pk in still_seated:
            words = _("Your stack at %(table)s goes back into your chips when the hand is over.")
        elif chips:
            words = _("Your stack of %(chips)s at %(table)s has gone back into your chips.")
        else:
            words = _("You have no seat at %(table)s any more.")
        yield words % {"table": table.title, "chips": amount(chips)}


def entry_name(transfer: Transfer, cash_table: Table | None) -> str:
    """The ledger has one kind of transfer for feeding a machine and for buying in."""
    if cash_table and transfer.kind == Transfer.Kind.INSERT:
        return _("Brought to %(table)s") % {"table": cash_table.title}
    if cash_table and transfer.kind == Transfer.Kind.COLLECT:
        return _("Taken back from %(table)s") % {"table": cash_table.title}
    return transfer.get_kind_display()


def _seats_of(player_id: int, stacks: list[Credit]) -> dict[int, bool]:
    """By table: whether they are leaving it."""
    return dict(_SEATS.rows(player=player_id, tables=[table.pk for table, _chips in stacks]))
