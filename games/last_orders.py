"""Last orders: rounds with a stake in them are played out, and no others begin."""

from django.db import transaction
from django.utils import timezone

from core.sql import Prepared
from games.models import LastOrders, NightFloor, Round, Share, Table
from games.tables import lock_tables, raise_steps

_UNFINISHED = Prepared(
    lambda: Round.objects.unfinished().filter(table__night=None).values_list("pk")[:1]
)
_STAGE = Prepared(lambda night: NightFloor.objects.filter(pk=night).values_list("stage"))
_HELD_BACK = Prepared(
    lambda now: Share.objects.filter(night=None).held_back(now).values_list("pk")[:1]
)


@transaction.atomic
def set_last_orders(*, called: bool) -> bool:
    """Call the house's or take them back, and say whether that changed anything."""
    lock_tables()
    if LastOrders.are_called() == called:
        return False
    if called:
        LastOrders.objects.create()
    else:
        LastOrders.objects.all().delete()
    raise_steps(list(Table.objects.of_the_house().values_list("pk", flat=True)))
    return True


def opens_no_rounds(table: Table) -> bool:
    """A night's tables go by its stage alone, whatever the house has called."""
    if table.night_id is None:
        return LastOrders.are_called()
    return _STAGE.rows(night=table.night_id) != [(NightFloor.Stage.OPEN,)]


def all_results_are_out() -> bool:
    """At the house's tables."""
    # In this order, or a round that settled between the two questions would escape both.
    return not (_UNFINISHED.rows() or _HELD_BACK.rows(now=timezone.now()))
