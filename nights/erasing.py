"""What nights hold of a guest whose personal data is erased. Their results stay, under a number."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import QuerySet

from accounts.models import Player
from nights.codes import new_code
from nights.models import ReplacedCode, Ticket, Volunteer


def logins_for_other_nights(player: Player) -> list[Player]:
    """The same guest's. An account with a password is its owner's to have erased."""
    theirs = Player.objects.filter(pk__in=_all_tickets(player).values("guest__player"))
    by_ticket = theirs.filter(
        came_by_ticket=True, user__password__startswith=UNUSABLE_PASSWORD_PREFIX
    )
    return list(by_ticket.exclude(pk=player.pk))


def erase_tickets(player: Player) -> None:
    """Once the player has their number for a nickname. Tickets that they have not used go whole."""
    _all_tickets(player).filter(guest=None).delete()
    for ticket in Ticket.objects.of_player(player):
        ticket.name = ticket.document = ""
        ticket.birth_date, ticket.code = None, new_code()
        ticket.final_nickname = ticket.final_nickname and player.nickname
        ticket.save()
        ReplacedCode.objects.filter(ticket=ticket).delete()
        Volunteer.objects.filter(ticket=ticket).update(name=player.nickname)


def _all_tickets(player: Player) -> QuerySet[Ticket]:
    return Ticket.objects.filter(person__in=Ticket.objects.of_player(player).values("person"))
