"""Who is at a table, and what they say and are told. None of it is kept for long."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from games.engine.game import Guest
from games.models.tables import Table


class Event(models.Model):
    """An event, encoded once, and kept a while for the other processes' sockets."""

    table = models.ForeignKey(Table, models.PROTECT, db_index=False)
    serial = models.BigIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, db_index=False)  # if private
    text = models.TextField()
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="event_serial", fields=["table", "serial"])]

    def __str__(self) -> str:
        return self.text


class Seat(models.Model):
    """At a cash table, whoever has a stack has one: it is freed only as the stack goes home."""

    class SitsOut(models.TextChoices):
        CHOSEN = "chosen"
        CLOCK = "clock"
        REMINDER = "reminder"

    table = models.ForeignKey(Table, models.PROTECT, db_index=False, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT)
    number = models.PositiveSmallIntegerField(null=True)
    taken_at = models.DateTimeField()
    played_at = models.DateTimeField()
    rounds_missed = models.PositiveSmallIntegerField(default=0)
    ready_for = models.CharField(max_length=80, blank=True)  # a round's id
    # A deadline rather than a flag, since a socket can vanish without anyone being told.
    attended_until = models.DateTimeField()
    # These two are for a cash table, where `played_at` is also when sitting out began.
    sits_out = models.CharField(
        max_length=10, choices=SitsOut, blank=True, default="", db_default=""
    )
    is_leaving = models.BooleanField(default=False, db_default=False)  # once their hand is over

    guest: Guest

    class Meta:
        constraints = [models.UniqueConstraint(name="one_seat_each", fields=["table", "player"])]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.table_id}"


class ChatLine(models.Model):
    """Words or a reaction at a table. No part of any round, and kept only a short while."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="chat", verbose_name=_("table"))
    player = models.ForeignKey(Player, models.PROTECT, db_index=False, verbose_name=_("player"))
    command_id = models.CharField(max_length=64)
    text = models.TextField(blank=True)
    reaction = models.CharField(max_length=20, blank=True)
    at = models.DateTimeField(_("when"), db_index=True)
    is_hidden = models.BooleanField(_("hidden"), default=False)

    class Meta:
        verbose_name = _("line of chat")
        verbose_name_plural = _("chat")
        default_permissions = ("view",)
        permissions = [("mute_player", _("Can mute a player"))]
        constraints = [models.UniqueConstraint(name="said_once", fields=["player", "command_id"])]

    def __str__(self) -> str:
        return f"{self.player}: {self.text or self.reaction}"

    @property
    def content(self) -> dict[str, str]:
        return {"reaction": self.reaction} if self.reaction else {"text": self.text}
