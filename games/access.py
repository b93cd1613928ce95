"""Who may use which table: a night's guests its tables, and the house's players the house's.

It is asked only when a page or a socket opens. A guest's right ends with their night, and by then
its tables take no more play.
"""

from collections.abc import Collection

from accounts.models import Player
from core.sql import Prepared
from games.models import NightFloor, NightGuest, Table

_AT_A_RUNNING_NIGHT = Prepared(
    lambda players: NightGuest.objects.filter(
        player__in=players, night__stage__in=NightFloor.RUNNING
    ).values_list("player", "night")
)
_BY_TICKET_ALONE = Prepared(
    lambda players: Player.objects.inside_by_ticket_alone().filter(pk__in=players).values_list("pk")
)
_LATEST_NIGHT = Prepared(
    lambda player: NightGuest.objects.filter(player=player).order_by("-pk").values_list("night")[:1]
)


def floors_open_to(players: Collection[Player]) -> set[tuple[int, int | None]]:
    """Pairs of a player's id and a night's, which is None for the house."""
    holders = [each.pk for each in players if each.has_ticket]
    unwanted = {pk for (pk,) in _BY_TICKET_ALONE.rows(players=holders)}
    own = {(each.pk, None) for each in players if not (each.came_by_ticket or each.pk in unwanted)}
    return own | set(_AT_A_RUNNING_NIGHT.rows(players=holders))


def may_use(player: Player, table: Table) -> bool:
    return (player.pk, table.night_id) in floors_open_to([player])


def night_of(player: Player) -> int | None:
    """The id of the night whose chips are theirs just now. For the house's it costs no query."""
    if not player.is_at_a_night:
        return None
    return next((night for (night,) in _LATEST_NIGHT.rows(player=player.pk)), None)
