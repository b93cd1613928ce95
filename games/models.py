from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from cashier.fields import Hundredths
from cashier.immutability import ALWAYS
from games.catalog import GAMES
from games.engine.game import AnyGame, Guest


class Table(models.Model):
    """A place to play. Its row is the lock under which anything at it changes."""

    slug = models.SlugField(_("slug"), unique=True)
    name = models.CharField(_("name"), max_length=60)
    game = models.CharField(_("game"), max_length=30)
    settings = models.JSONField(_("settings"))  # for its next round
    is_open = models.BooleanField(_("open"), default=True)

    round = models.ForeignKey("Round", models.PROTECT, null=True, related_name="+")
    step = models.BigIntegerField(default=0)  # rises with every change, so caches can tell
    seq = models.BigIntegerField(default=0)  # of its latest event
    rounds_opened = models.BigIntegerField(default=0)
    rounds_finished = models.BigIntegerField(default=0)

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.slug])

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]


class RoundQuerySet(models.QuerySet["Round"]):
    def finished(self) -> "RoundQuerySet":
        return self.filter(finished_at__isnull=False)

    def unfinished(self) -> "RoundQuerySet":
        return self.filter(finished_at=None)

    def latest_results(self, table: Table) -> "RoundQuerySet":
        settled = self.filter(table=table, number__isnull=False, headline__isnull=False)
        return settled.order_by("-number")


class Round(models.Model):
    """A round is its secret, its settings and its moves. The rest follows from those."""

    id = models.CharField(primary_key=True, max_length=80)
    table = models.ForeignKey(Table, models.PROTECT, related_name="rounds")
    settings = models.JSONField()
    secret = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64)
    opened_at = models.DateTimeField()
    deadline = models.DateTimeField(null=True)
    worst_case = Hundredths(default=0)

    number = models.BigIntegerField(null=True)
    finished_at = models.DateTimeField(null=True)
    reveal_at = models.DateTimeField(null=True)
    day = models.DateField(null=True)
    staked = Hundredths(default=0)
    returned = Hundredths(default=0)
    headline = models.JSONField(null=True)
    record = models.JSONField(null=True)
    void_reason = models.TextField(blank=True)

    objects = RoundQuerySet.as_manager()

    immutable_when = "OLD.finished_at IS NOT NULL"

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        indexes = [
            models.Index(name="unfinished_rounds", fields=["table"], condition=Q(finished_at=None))
        ]
        constraints = [models.UniqueConstraint(name="round_number", fields=["table", "number"])]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.id])


class Move(models.Model):
    """A line of a table's log: a command that was accepted, or the clock going on."""

    table = models.ForeignKey(Table, models.PROTECT, db_index=False)
    step = models.BigIntegerField()
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="moves")
    player = models.ForeignKey(Player, models.PROTECT, null=True)  # none for the clock
    # The player's id and the command's, in one column so that a batch is looked up at once.
    receipt = models.CharField(max_length=90, null=True, unique=True)  # noqa: DJ001
    body = models.JSONField()
    at = models.DateTimeField()

    immutable_when = ALWAYS

    class Meta:
        constraints = [models.UniqueConstraint(name="move_step", fields=["table", "step"])]

    def __str__(self) -> str:
        return f"{self.round_id} #{self.step}"


class Event(models.Model):
    """A public event, encoded once, and kept a while for the other processes' sockets."""

    table = models.ForeignKey(Table, models.PROTECT, db_index=False)
    seq = models.BigIntegerField()
    text = models.TextField()
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="event_seq", fields=["table", "seq"])]

    def __str__(self) -> str:
        return self.text


class Seat(models.Model):
    table = models.ForeignKey(Table, models.PROTECT, db_index=False, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT)
    taken_at = models.DateTimeField()
    ready_for = models.CharField(max_length=80, blank=True)  # a round's id
    # A deadline rather than a flag, since a socket can vanish without anyone being told.
    attended_until = models.DateTimeField()

    guest: Guest

    class Meta:
        constraints = [models.UniqueConstraint(name="one_seat_each", fields=["table", "player"])]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.table_id}"
