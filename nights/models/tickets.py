"""Tickets: who is invited, and who they became at the door."""

import uuid

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.keys import Key, Keyed
from accounts.models import Player
from cashier.fields import OptionalHundredths
from games.models import NightGuest
from nights.codes import LENGTH, in_groups, new_code
from nights.models.nights import Night


class TicketQuerySet(models.QuerySet["Ticket"]):
    def arrived(self) -> "TicketQuerySet":
        """In order of arrival."""
        return self.filter(guest__isnull=False).order_by("guest")

    def of_player(self, player: Player | int) -> "TicketQuerySet":
        """The latest first."""
        return self.filter(guest__player=player).order_by("-guest")


class Ticket(Keyed):
    class Source(models.TextChoices):
        LIST = "list", _("Guest list")
        DESK = "desk", _("Made by staff")
        POSTER = "poster", _("Poster")

    class Hold(models.TextChoices):
        AGE = "age", _("Under age, by the date given")
        NAME = "name", _("Has an excluded player's name and birth date")
        PHONE = "phone", _("Opened on the phone of someone who is excluded or on a break")

    night = models.ForeignKey(
        Night, models.PROTECT, related_name="tickets", verbose_name=_("night")
    )
    code = models.CharField(max_length=LENGTH, unique=True, default=new_code, editable=False)
    source = models.CharField(_("source"), max_length=10, choices=Source, default=Source.LIST)
    name = models.CharField(_("name"), max_length=200, blank=True)
    name_search = models.TextField(editable=False, default="")
    chips = OptionalHundredths(
        _("chips"), null=True, blank=True
    )  # None for the night's starting chips
    birth_date = models.DateField(_("date of birth"), null=True, blank=True)
    document = models.CharField(_("document"), max_length=20, blank=True)
    # The same on one guest's tickets from night to night: for the season, breaks and exclusions.
    person = models.UUIDField(default=uuid.uuid4, db_index=True, editable=False)

    hold = models.CharField(_("waits for staff"), max_length=10, choices=Hold, blank=True)
    # What staff have found in its holder's document: the birth date, and that they are not barred.
    is_date_seen = models.BooleanField(default=False)
    is_vouched_for = models.BooleanField(default=False)

    guest = models.OneToOneField(NightGuest, models.PROTECT, null=True, related_name="ticket")
    chips_taken = OptionalHundredths(
        null=True
    )  # the starting chips may change, for those who come later
    arrived_at = models.DateTimeField(_("arrived"), null=True)
    # Set at the end, since the results keep it even if its guest takes another.
    final_nickname = models.CharField(max_length=30, blank=True)

    KEYS = {"name_search": Key(names.search_key, "name")}

    objects = TicketQuerySet.as_manager()

    class Meta:
        verbose_name = _("ticket")
        verbose_name_plural = _("tickets")
        default_permissions = ["view"]
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name or self.nickname or gettext("Ticket %(number)s") % {"number": self.pk}

    @property
    def path(self) -> str:
        """Where its QR code leads. It is as secret as the code."""
        return reverse("join", args=[self.code])

    @property
    def first_and_last_name(self) -> tuple[str, str]:
        """As far as can be told. A list may have “Surname, Name”."""
        last, comma, first = self.name.partition(",")
        return (first.strip(), last.strip()) if comma else (self.name, "")

    @property
    def printed_code(self) -> str:
        return in_groups(self.code)

    @property
    def starting_chips(self) -> int:
        if self.chips_taken is not None:
            return self.chips_taken
        return self.night.starting_chips if self.chips is None else self.chips

    @property
    def player(self) -> Player | None:
        return self.guest.player if self.guest else None

    @property
    def nickname(self) -> str:
        return self.final_nickname or (self.guest.player.nickname if self.guest else "")


class ReplacedCode(models.Model):
    """A lost ticket's code, kept so that whoever tries it can be told why it does not work."""

    code = models.CharField(primary_key=True, max_length=LENGTH)
    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="replaced_codes")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"A code of ticket {self.ticket_id}"
