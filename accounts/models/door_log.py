"""Who came, left or was refused."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models.exclusions import Exclusion
from accounts.models.players import Player


class DoorEntry(models.Model):
    """A line of the door log, where staff see the true reason for a refusal."""

    class Event(models.TextChoices):
        REGISTERED = "registered", _("Registered")
        ENTERED = "entered", _("Entered")
        QUEUED = "queued", _("Joined the line")
        LEFT = "left", _("Left")
        LOGGED_OUT = "logged_out", _("Logged out")
        IDLE = "idle", _("Checked out: no open page")
        SHOWN_OUT = "shown_out", _("Checked out: excluded")
        CHECKED_OUT = "checked_out", _("Checked out by staff")
        CLEARED = "cleared", _("Identity confirmed by staff")
        SET_APART = "set_apart", _("Passport set apart by staff")
        EXCLUDED = "excluded", _("Refused: excluded")
        DUPLICATE = "duplicate", _("Refused: document already registered")
        UNDER_AGE = "under_age", _("Refused: under age")
        ON_A_BREAK = "on_a_break", _("Refused: on a break")
        NO_DOCUMENT = "no_document", _("Refused: no document on file")
        NO_TICKET = "no_ticket", _("Refused: their night is over")
        PHOTO_CHECK = "photo_check", _("Held for a photo check")
        NAME_CHECK = "name_check", _("Held: an excluded player's name and birth date")

    at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)
    event = models.CharField(_("event"), max_length=20, choices=Event)
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, verbose_name=_("player")
    )
    masked_document = models.CharField(_("document"), max_length=20, blank=True)
    exclusion_reason = models.CharField(
        _("excluded as"), max_length=20, choices=Exclusion.Reason, blank=True
    )

    class Meta:
        verbose_name = _("door log entry")
        verbose_name_plural = _("door log")

    def __str__(self) -> str:
        return self.get_event_display()
