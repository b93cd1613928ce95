"""A round, and all that it takes to replay it: what it inherited, and its moves."""

from datetime import datetime

from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from cashier.fields import Hundredths
from core.steady_clock import LEEWAY
from core.triggers import ALWAYS
from games.models.tables import Table

_VOIDED_WITH_STAKES = Q(void_reason__gt="", staked__gt=0)  # rare, unlike an empty round's void


class RoundQuerySet(models.QuerySet["Round"]):
    def finished(self) -> "RoundQuerySet":
        return self.filter(finished_at__isnull=False)

    def unfinished(self) -> "RoundQuerySet":
        return self.filter(finished_at=None)

    def voided_with_stakes(self) -> "RoundQuerySet":
        return self.filter(_VOIDED_WITH_STAKES)

    def promising(self) -> "RoundQuerySet":
        """Those on which the house can still lose."""
        return self.unfinished().filter(worst_case__gt=0)

    def in_play(self) -> "RoundQuerySet":
        """Those on which anyone can. A cash table opens a round only to play it."""
        return self.unfinished().filter(Q(worst_case__gt=0) | Q(table__in=Table.objects.cash()))

    def open_or_on_show(self, table: int, now: datetime) -> "RoundQuerySet":
        """At a machine."""
        on_show = Q(table=table, deadline__gt=now) & ~Q(finished_at__gt=now + LEEWAY)
        return self.filter(Q(table=table, deadline=None) | on_show)

    def not_yet_followed(self, by: datetime) -> "RoundQuerySet":
        """With no round since at their table or, if finished by then, for a machine's player.

        No other can still be on show, though after the clock is put back its times may say so.
        """
        own = Round.objects.filter(table=OuterRef("table"), player=OuterRef("player"))
        is_followed = Exists(own.unfinished()) | Exists(own.filter(number__gt=OuterRef("number")))
        at_a_machine = Q(player__isnull=False, finished_at__lte=by) & ~is_followed
        return self.filter(Q(table__round=F("pk")) | at_a_machine)

    def revealed(self, now: datetime) -> "RoundQuerySet":
        recent = Round.objects.not_yet_followed(now + LEEWAY).filter(pk=OuterRef("pk"))
        return self.filter(Q(reveal_at__lte=now) | ~Exists(recent))

    def listed(self, table: Table | int) -> "RoundQuerySet":
        return self.filter(table=table, is_listed=True).order_by("-number")


class Round(models.Model):
    """A round is its secret, its settings, what it inherited and its moves. The rest follows."""

    id = models.CharField(primary_key=True, max_length=80)
    table = models.ForeignKey(Table, models.PROTECT, related_name="rounds", verbose_name=_("table"))
    player = models.ForeignKey(Player, models.PROTECT, null=True)  # at a machine
    settings = models.JSONField()
    memory = models.JSONField(null=True)  # as it opened, at a table that inherits
    secret = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64)
    opened_at = models.DateTimeField(db_index=True)
    deadline = models.DateTimeField(null=True)  # of its clock; once over, of the pause after it
    worst_case = Hundredths(default=0)

    number = models.BigIntegerField(_("number"), null=True)
    finished_at = models.DateTimeField(_("finished"), null=True)
    reveal_at = models.DateTimeField(null=True)
    # On which it finished. Until then, where stakes stand: that to whose limits they count.
    day = models.DateField(_("business day"), null=True)
    staked = Hundredths(default=0)  # the stakes that it decided, or that its void gave back
    returned = Hundredths(default=0)
    headline = models.JSONField(null=True)
    is_listed = models.BooleanField(default=False)  # among the table's recent results
    record = models.JSONField(null=True)
    void_reason = models.TextField(blank=True)

    objects = RoundQuerySet.as_manager()

    immutable_when = "OLD.finished_at IS NOT NULL"

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        permissions = [("void_round", _("Can void a round"))]
        indexes = [
            models.Index(name="unfinished_rounds", fields=["table"], condition=Q(finished_at=None)),
            models.Index(name="voided_rounds", fields=["table"], condition=_VOIDED_WITH_STAKES),
            models.Index(name="rounds_by_deadline", fields=["table", "deadline"]),
            models.Index(
                name="listed_rounds", fields=["table", "number"], condition=Q(is_listed=True)
            ),
        ]
        constraints = [models.UniqueConstraint(name="round_number", fields=["table", "number"])]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("round", args=[self.id])


class StandingStake(models.Model):
    """Chips that a round inherits from the last one. They have never left the table's escrow.

    Both are written as the last round ends, so each stake always belongs to an unfinished round.
    """

    round = models.ForeignKey(Round, models.PROTECT, db_index=False, related_name="inherited")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    stake = Hundredths()
    memory = models.JSONField()

    immutable_when = ALWAYS

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="stands_once", fields=["round", "player"])]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.round_id}"


class Move(models.Model):
    """A line of a table's log: a command that was accepted, or the clock going on."""

    table = models.ForeignKey(Table, models.PROTECT, db_index=False)
    step = models.BigIntegerField()
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="moves")
    player = models.ForeignKey(Player, models.PROTECT, null=True)  # none for the clock
    # The player's id and the command's, in one column so that a batch is looked up at once.
    receipt = models.CharField(max_length=90, null=True, unique=True)  # noqa: DJ001
    body = models.JSONField()
    facts = models.JSONField(null=True)  # what else the game was told
    at = models.DateTimeField()

    immutable_when = ALWAYS

    class Meta:
        constraints = [models.UniqueConstraint(name="move_step", fields=["table", "step"])]

    def __str__(self) -> str:
        return f"{self.round_id} #{self.step}"
