"""Who may use which table: a night's guests its tables, and the house's players the house's.

It is asked only when a page or a socket opens. A guest's right ends with their night, and by then
its tables take no more play.
"""

from collections.abc import Collection

from accounts.models import Player
from games.models import NightFloor, NightGuest, Table


def floors_open_to(players: Collection[Player]) -> set[tuple[int, int | None]]:
    """Pairs of a player's id and a night's, which is None for the house."""
    holders = [each for each in players if each.has_ticket]
    guests = NightGuest.objects.filter(player__in=holders, night__stage__in=NightFloor.RUNNING)
    unwanted = Player.objects.inside_by_ticket_alone().filter(pk__in=[each.pk for each in holders])
    of_the_house = {(each.pk, None) for each in {*players} - {*unwanted} if not each.came_by_ticket}
    return of_the_house | set(guests.values_list("player", "night"))


def may_use(player: Player, table: Table) -> bool:
    return (player.pk, table.night_id) in floors_open_to([player])


def night_of(player: Player) -> int | None:
    """The id of the night whose chips are theirs just now. For the house's it costs no query."""
    if not player.is_at_a_night:
        return None
    nights = NightGuest.objects.filter(player=player).order_by("-pk")
    return nights.values_list("night", flat=True).first()
