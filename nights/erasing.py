"""What nights hold of a guest whose personal data is erased. Their results stay, under a number."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet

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


def remove_unused_tickets(player: Player) -> None:
    _all_tickets(player).filter(guest=None).delete()


def erase_tickets(player: Player) -> None:
    """Once the player has their number for a nickname."""
    for ticket in Ticket.objects.of_player(player):
        ticket.name = ticket.document = ""
        ticket.birth_date, ticket.code = None, new_code()
        ticket.final_nickname = ticket.final_nickname and player.nickname
        ticket.save()
        ReplacedCode.objects.filter(ticket=ticket).delete()
        for volunteer in Volunteer.objects.filter(ticket=ticket):
            _rename(volunteer, player.nickname)


def _rename(volunteer: Volunteer, name: str) -> None:
    volunteer.name = name
    volunteer.save()
    if volunteer.user:
        volunteer.user.username = volunteer.username
        volunteer.user.save(update_fields=["username"])


def _all_tickets(player: Player) -> QuerySet[Ticket]:
    """Theirs from night to night, and any that a guest list gave the same document."""
    own = Ticket.objects.of_player(player)
    documents = {player.document, *own.values_list("document", flat=True)} - {"", None}
    same = Ticket.objects.filter(Q(pk__in=own.values("pk")) | Q(document__in=documents))
    return Ticket.objects.filter(person__in=same.values("person"))
