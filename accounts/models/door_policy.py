"""The door's settings."""

from datetime import datetime, timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.age import OLDEST_AGE
from core.singleton import Singleton

ADULT_AGE = 18


class DoorPolicy(Singleton):
    """The door's settings. The row is also the lock under which people go in and out."""

    capacity = models.PositiveIntegerField(
        _("capacity"), default=500, validators=[MaxValueValidator(1_000_000)]
    )
    minimum_age = models.PositiveSmallIntegerField(
        _("minimum age"),
        default=ADULT_AGE,
        validators=[MinValueValidator(ADULT_AGE), MaxValueValidator(OLDEST_AGE)],
    )
    photo_check = models.BooleanField(
        _("photo check"),
        default=False,
        help_text=_("New players wait until staff have compared their document's photo."),
    )
    idle_minutes = models.PositiveSmallIntegerField(
        _("idle minutes"),
        default=15,
        validators=[MinValueValidator(1), MaxValueValidator(24 * 60)],
        help_text=_("A player with no open page for this long is checked out."),
    )

    party_door = models.BooleanField(
        _("party door"),
        default=False,
        help_text=_(
            "Ask newcomers only for a nickname, a password and their date of birth. Age and "
            "capacity still hold, and you can still exclude an account, but the list of excluded "
            "documents cannot then be checked."
        ),
    )
    reminder_minutes = models.PositiveSmallIntegerField(
        _("minutes between reminders"),
        default=60,
        validators=[MinValueValidator(1), MaxValueValidator(24 * 60)],
        help_text=_("Players are stopped between rounds, and shown their time and result."),
    )
    commands_per_second = models.PositiveIntegerField(
        _("commands a second"),
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(1_000_000)],
        help_text=_("The most that one player may keep up at the tables. Only bots get near it."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("door settings")

    def next_reminder(self) -> datetime:
        return timezone.now() + timedelta(minutes=self.reminder_minutes)
