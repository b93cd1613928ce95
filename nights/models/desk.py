"""The desk's volunteers, and the top-ups that they give."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cashier.fields import Hundredths
from nights.models.hosting import new_token
from nights.models.nights import Night
from nights.models.tickets import Ticket

INVITATION_LASTS = timedelta(hours=1)


class Volunteer(models.Model):
    """An invitation to one night's desk and, once it has been taken up, its login."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="volunteers")
    name = models.CharField(_("name"), max_length=60)
    token = models.CharField(max_length=40, unique=True, default=new_token, editable=False)
    invited_at = models.DateTimeField()
    # A digest that stands for the browser that spent the token, which alone may send it again.
    taken_by = models.CharField(max_length=64, default="", editable=False)
    is_dismissed = models.BooleanField(default=False, editable=False)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    # Their own, if they are a guest too: nobody serves themselves.
    ticket = models.ForeignKey(Ticket, models.SET_NULL, null=True, related_name="+")

    class Meta:
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("night-volunteer", args=[self.night.slug, self.pk])

    @property
    def username(self) -> str:
        """With a number, since no nickname has a # and two volunteers may share a name."""
        return f"{self.name} #{self.pk}"

    @property
    def expires_at(self) -> datetime:
        return self.invited_at + INVITATION_LASTS

    @property
    def has_expired(self) -> bool:
        return timezone.now() >= self.expires_at

    @property
    def is_awaited(self) -> bool:
        """Whether their latest code is still to be scanned."""
        return not (self.taken_by or self.is_dismissed or self.has_expired)


class TopUp(models.Model):
    """One of the night's offers, as it was when it was given."""

    key = models.CharField(max_length=100, unique=True)  # of the tap
    ticket = models.ForeignKey(Ticket, models.PROTECT, related_name="top_ups")
    given_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    label = models.CharField(max_length=40)
    chips = Hundredths(_("chips"))
    donation = Hundredths(_("donation"), default=0)
    given_at = models.DateTimeField()
    undone_at = models.DateTimeField(null=True)

    immutable_when = "OLD.undone_at IS NOT NULL"

    class Meta:
        default_permissions = ()
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label

    @property
    def givers_name(self) -> str:
        """Staff go by their usernames."""
        return str(getattr(self.given_by, "volunteer", self.given_by))
