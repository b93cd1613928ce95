"""Changes to tables that do not come over a socket.

Each takes the table's lock and raises its `step`. Every process's clock notices that, and its
dealer does the rest: voids an empty round, tells the sockets, opens the next round.
"""

from collections.abc import Collection

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from cashier.days import open_day
from cashier.ledger import Ledger, credits_of, open_ledger
from cashier.models import OWNER, Transfer, chips_of, in_books_of
from core.refusals import Refusal, gettext_noop
from core.schema import Settings
from games import log
from games.models import NightFloor, NightGuest, Seat, Table

MOST_OPEN_TABLES = 2000


@transaction.atomic
def set_up_table(
    slug: str,
    *,
    name: str,
    game: str,
    settings: Settings,
    is_open: bool,
    night_id: int | None = None,
) -> bool:
    """Add or update a table, and say whether that changed anything.

    Its game and its night never change. `night_id` is a new table's.
    """
    if is_open:
        _check_room_for(slug)
    wanted = {"name": name, "settings": settings.written(), "is_open": is_open}
    table, created = Table.objects.select_for_update().get_or_create(
        slug=slug, defaults={"game": game, "night_id": night_id, **wanted}
    )
    changed = any(getattr(table, field) != value for field, value in wanted.items())
    if changed:
        check_not_over(table)
        Table.objects.filter(pk=table.pk).update(step=F("step") + 1, **wanted)
    # A planned night has no books yet.
    if created and table.machine and Table.objects.in_use().filter(pk=table.pk).exists():
        with open_ledger() as ledger:
            give_starting_takings(ledger, table)
    return created or changed


def check_not_over(table: Table) -> None:
    if table.night and table.night.stage == NightFloor.Stage.OVER:
        message = gettext_noop("%(table)s belongs to a night that is over, which never changes.")
        raise Refusal("night_over", message, table=table.title)


def give_starting_takings(ledger: Ledger, table: Table) -> None:
    assert table.machine
    kind = Transfer.Kind.TAKINGS if table.night_id is None else Transfer.Kind.NIGHT_BANK
    takings, amount = table.funding.house, table.machine.starting_takings(table.read_settings())
    ledger.post(
        kind, in_books_of(table.night_id, OWNER), takings, amount, key=f"starting-{takings}"
    )


def _check_room_for(slug: str) -> None:
    """One that is open already stays so, however many there are."""
    opened = Table.objects.in_use().filter(is_open=True)
    if not opened.filter(slug=slug).exists() and opened.count() >= MOST_OPEN_TABLES:
        message = gettext_noop("At most %(most)s tables can be open at once. Close some first.")
        raise Refusal("outside_limits", message, most=MOST_OPEN_TABLES)


@transaction.atomic
def show_out(player_ids: Collection[int]) -> None:
    """Free the players' seats and collect their credit. Their bets stay in play."""
    lock_tables()
    _give_up(Seat.objects.filter(player__in=player_ids))
    collect_credit(player_ids)


def _give_up(seats: QuerySet[Seat]) -> None:
    """One whose player is in a hand stays, and its dealer frees it once the hand is shown."""
    if table_ids := list(seats.values_list("table", flat=True)):
        raise_steps(table_ids)
        in_a_hand = set(log.dealt_into_unshown_hands(table_ids, timezone.now()))
        staying = [seat.pk for seat in seats if (seat.table_id, seat.player_id) in in_a_hand]
        seats.exclude(pk__in=staying).delete()
        seats.update(is_leaving=True)


@transaction.atomic
def reload_where_seated(player_id: int) -> None:
    lock_tables()
    raise_steps(list(Seat.objects.filter(player=player_id).values_list("table", flat=True)))


@transaction.atomic
def collect_credit(player_ids: Collection[int]) -> None:
    """At the house's machines, and at those of the night that is on."""
    lock_tables()
    guests = NightGuest.objects.filter(player__in=player_ids, night__stage__in=NightFloor.RUNNING)
    with open_ledger() as ledger:
        for player_id in player_ids:
            collect_from_tables(ledger, player_id, None)
        for player_id, night_id in guests.values_list("player", "night"):
            collect_from_tables(ledger, player_id, night_id)


@transaction.atomic
def leave_cash_table(player_id: int, table: Table) -> None:
    lock_tables()
    _give_up(seat := table.seats.filter(player=player_id))
    if not seat.exists():
        with open_ledger() as ledger:
            ledger.collect(table.funding.player(player_id), table.funding.chips(player_id))


def collect_from_tables(ledger: Ledger, player_id: int, night_id: int | None) -> None:
    """All credit, and any stack whose seat has been freed. The caller has locked the tables."""
    if not (accounts := credits_of(player_id, night_id)):
        return
    seats = Seat.objects.filter(
        player=player_id, table__in=Table.objects.cash().filter(pk__in=accounts)
    )
    staying = set(seats.values_list("table", flat=True))
    held = {pk: credit for pk, credit in accounts.items() if credit.balance and pk not in staying}
    for credit in held.values():
        ledger.collect(credit.name, chips_of(player_id, night_id))
    raise_steps(held)


@transaction.atomic
def reopen_machines(machines: QuerySet[Table]) -> int:
    """Start stopped machines again with an empty history, and say how many there were."""
    lock_tables()
    stopped = machines.filter(stopped_on__isnull=False)
    return stopped.update(memory={}, stopped_on=None, step=F("step") + 1)


def reopen_yesterdays_machines() -> None:
    if machines := Table.objects.in_use().filter(stopped_on__lt=open_day()):
        reopen_machines(machines)


def lock_tables() -> None:
    """All of them at once, so that a transaction never takes one out of order."""
    list(Table.objects.select_for_update().order_by("pk").values_list("pk"))


def raise_steps(table_ids: Collection[int]) -> None:
    Table.objects.filter(pk__in=list(table_ids)).update(step=F("step") + 1)
