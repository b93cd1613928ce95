"""Which night a player is at, and so whose chips and tables their pages show."""

from django.db.models import QuerySet

from accounts.models import Player
from core.sql import Prepared
from nights.models import Ticket


def ticket_of(player: Player | None) -> Ticket | None:
    """To the night that is on or, for one who has no place in the house, to their last.

    For any other player it costs no query.
    """
    return last_ticket_of(player) if player and player.is_at_a_night else None


def last_ticket_of(player: Player | None) -> Ticket | None:
    """Even if they are back in the house. For one who never had any it costs no query."""
    if player is None or not player.has_had_ticket:
        return None
    return _latest_ticket.first(player=player.pk)


@Prepared
def _latest_ticket(player: int) -> QuerySet[Ticket]:
    own = Ticket.objects.of_player(player).select_related("night", "guest__player")
    return own[:1]
