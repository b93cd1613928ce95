"""Last orders: rounds with a stake in them are played out, and no others begin."""

from django.db import transaction
from django.utils import timezone

from games.models import LastOrders, Round, Share, Table
from games.tables import lock_tables, raise_steps


@transaction.atomic
def set_last_orders(*, called: bool) -> bool:
    """Call them or take them back, and say whether that changed anything."""
    lock_tables()
    if LastOrders.are_called() == called:
        return False
    if called:
        LastOrders.objects.create()
    else:
        LastOrders.objects.all().delete()
    raise_steps(list(Table.objects.values_list("pk", flat=True)))
    return True


def all_results_are_out() -> bool:
    # In this order, or a round that settled between the two questions would escape both.
    if Round.objects.unfinished().exists():
        return False
    return not Share.objects.held_back(timezone.now()).exists()
