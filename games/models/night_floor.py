"""What the tables know of a night and its guests."""

from django.db import models
from django.db.models import Q, Value
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from cashier.fields import Hundredths


class NightFloor(models.Model):
    """What the tables know of a night: whether they are in play, and who its guests are.

    `nights.Night` extends it with all the rest. Its stage changes under all the tables' locks.
    """

    class Stage(models.TextChoices):
        PLANNED = "planned", pgettext_lazy("a night", "Planned")
        OPEN = "open", pgettext_lazy("a night", "Open")
        LAST_ORDERS = "last-orders", _("Last orders")
        OVER = "over", pgettext_lazy("a night", "Over")

    RUNNING = (Stage.OPEN, Stage.LAST_ORDERS)

    stage = models.CharField(
        _("stage"), max_length=12, choices=Stage, default=Stage.PLANNED, editable=False
    )

    immutable_when = "OLD.stage = 'over'"

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                Value(1),
                name="one_night_at_a_time",
                condition=Q(stage__in=["open", "last-orders"]),
            )
        ]

    def __str__(self) -> str:
        return f"Night {self.pk}"


class NightGuest(models.Model):
    """A player who has come to a night, and their running totals. The bank's lock guards them."""

    night = models.ForeignKey(NightFloor, models.PROTECT, db_index=False, related_name="guests")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    given = Hundredths(default=0)  # their starting chips and top-ups
    # Of their settled rounds, shown yet or not.
    staked = Hundredths(default=0)
    net = Hundredths(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="guest_once", fields=["night", "player"])]

    def __str__(self) -> str:
        return f"{self.player_id} at night {self.night_id}"
