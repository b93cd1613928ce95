"""Changes to tables that do not come over a socket.

Each takes the table's lock and raises its `step`. Every process's clock notices that, and its
dealer does the rest: voids an empty round, tells the sockets, opens the next round.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, QuerySet

from cashier.days import open_day
from cashier.ledger import credits_of, open_ledger
from cashier.models import OWNER, Transfer, chips_of
from core.refusals import Refusal, gettext_noop
from core.schema import Settings
from games.models import Seat, Table

MOST_OPEN_TABLES = 2000


@transaction.atomic
def set_up_table(slug: str, *, name: str, game: str, settings: Settings, is_open: bool) -> bool:
    """Add or update a table, and say whether that changed anything. Its game never changes."""
    if is_open:
        _check_room_for(slug)
    wanted = {"name": name, "settings": settings.written(), "is_open": is_open}
    table, created = Table.objects.select_for_update().get_or_create(
        slug=slug, defaults={"game": game, **wanted}
    )
    changed = any(getattr(table, field) != value for field, value in wanted.items())
    if changed:
        Table.objects.filter(pk=table.pk).update(step=F("step") + 1, **wanted)
    if created and table.machine:
        with open_ledger() as ledger:
            takings, amount = table.funding.house, table.machine.starting_takings(settings)
            ledger.post(Transfer.Kind.TAKINGS, OWNER, takings, amount, key=f"starting-{takings}")
    return created or changed


def _check_room_for(slug: str) -> None:
    """One that is open already stays so, however many there are."""
    opened = Table.objects.filter(is_open=True)
    if not opened.filter(slug=slug).exists() and opened.count() >= MOST_OPEN_TABLES:
        message = gettext_noop("At most %(most)s tables can be open at once. Close some first.")
        raise Refusal("outside_limits", message, most=MOST_OPEN_TABLES)


@transaction.atomic
def show_out(player_ids: Collection[int]) -> None:
    """Free the players' seats and collect their credit. Their bets stay in play."""
    lock_tables()
    seats = Seat.objects.filter(player__in=player_ids)
    raise_steps(list(seats.values_list("table", flat=True)))
    seats.delete()
    collect_credit(player_ids)


@transaction.atomic
def collect_credit(player_ids: Collection[int]) -> None:
    lock_tables()
    with open_ledger() as ledger:
        for player_id in player_ids:
            held = {pk: credit for pk, credit in credits_of(player_id).items() if credit.balance}
            for credit in held.values():
                chips, key = chips_of(player_id), f"{credit.name}:{credit.version}"
                ledger.post(Transfer.Kind.COLLECT, credit.name, chips, credit.balance, key=key)
            raise_steps(held)


@transaction.atomic
def reopen_machines(machines: QuerySet[Table]) -> int:
    """Start stopped machines again with an empty history, and say how many there were."""
    lock_tables()
    stopped = machines.filter(stopped_on__isnull=False)
    return stopped.update(memory={}, stopped_on=None, step=F("step") + 1)


def reopen_yesterdays_machines() -> None:
    if machines := Table.objects.filter(stopped_on__lt=open_day()):
        reopen_machines(machines)


def lock_tables() -> None:
    """All of them at once, so that a transaction never takes one out of order."""
    list(Table.objects.select_for_update().order_by("pk").values_list("pk"))


def raise_steps(table_ids: Collection[int]) -> None:
    Table.objects.filter(pk__in=list(table_ids)).update(step=F("step") + 1)
