"""Changes to tables that do not come over a socket.

Each takes the table's lock and raises its `step`. Every process's clock notices that, and its
dealer does the rest: voids an empty round, tells the sockets, opens the next round.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F

from cashier.schema import Settings
from games.models import Seat, Table


@transaction.atomic
def set_up_table(slug: str, *, name: str, game: str, settings: Settings, is_open: bool) -> bool:
    """Add or update a table, and say whether that changed anything. Its game never changes."""
    wanted = {"name": name, "settings": settings.written(), "is_open": is_open}
    table, created = Table.objects.select_for_update().get_or_create(
        slug=slug, defaults={"game": game, **wanted}
    )
    changed = any(getattr(table, field) != value for field, value in wanted.items())
    if changed:
        Table.objects.filter(pk=table.pk).update(step=F("step") + 1, **wanted)
    return created or changed


@transaction.atomic
def free_seats(player_ids: Collection[int]) -> None:
    seats = Seat.objects.filter(player__in=player_ids)
    tables = Table.objects.select_for_update().filter(pk__in=seats.values("table"))
    if locked := list(tables.values_list("pk", flat=True)):
        seats.filter(table__in=locked).delete()
        Table.objects.filter(pk__in=locked).update(step=F("step") + 1)
