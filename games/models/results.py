"""What finished rounds came to, for each player and for each table."""

from datetime import datetime

from django.db import models
from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from cashier.fields import Hundredths
from core.steady_clock import LEEWAY
from core.triggers import ALWAYS
from games.models.night_floor import NightFloor
from games.models.rounds import Round
from games.models.tables import Table


class ShareQuerySet(models.QuerySet["Share"]):
    def revealed(self, now: datetime) -> "ShareQuerySet":
        return self.filter(Q(reveal_at__lte=now) | ~_is_recent(now + LEEWAY))

    def held_back(self, now: datetime) -> "ShareQuerySet":
        return self.filter(_is_recent(now + LEEWAY), reveal_at__gt=now)


def _is_recent(finished_by: datetime) -> Exists:
    return Exists(Round.objects.not_yet_followed(finished_by).filter(pk=OuterRef("round")))


class Share(models.Model):
    """One player's part in a settled round: for their history, their visit and the standings."""

    round = models.ForeignKey(Round, models.PROTECT, db_index=False, related_name="shares")
    player = models.ForeignKey(Player, models.PROTECT, db_index=False)
    # Its table's, since a night's chips must never be added to the house's.
    night = models.ForeignKey(
        NightFloor, models.PROTECT, null=True, db_index=False, related_name="+"
    )
    reveal_at = models.DateTimeField(db_index=True)  # pages show it only from then
    staked = Hundredths()
    net = Hundredths()
    timed_out = models.BooleanField(null=True)  # the clock chose for them; null if not recorded

    objects = ShareQuerySet.as_manager()

    immutable_when = ALWAYS

    class Meta:
        default_permissions = ()
        indexes = [
            models.Index(name="shares_of_a_player", fields=["player", "reveal_at"]),
            # Ids keep the order of play, which times do not if the clock is changed.
            models.Index(name="shares_in_order", fields=["player", "id"]),
            models.Index(
                name="shares_of_a_night", fields=["night", "id"], condition=Q(night__isnull=False)
            ),
        ]
        constraints = [models.UniqueConstraint(name="one_share_each", fields=["round", "player"])]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.round_id}"


class TableTally(models.Model):
    """A table's rounds on one business day, added up as they finish."""

    FINENESS = (
        10_000  # `expected` is in this many parts of a hundredth, or cheap plays would skew it
    )

    day = models.DateField()
    table = models.ForeignKey(Table, models.PROTECT, db_index=False, related_name="+")
    rounds = models.BigIntegerField(default=0)  # settled
    staked = Hundredths(default=0)
    paid = Hundredths(default=0)
    voided = models.BigIntegerField(default=0)
    refunded = Hundredths(default=0)
    rated = Hundredths(default=0)  # the stakes of rounds whose game gave a theoretical return
    expected = models.BigIntegerField(default=0)  # what those would bring back on average
    # For the band. A variance is in squared hundredths, which could overflow an integer.
    foreseen = Hundredths(default=0)  # the stakes of rounds whose game gave a forecast
    expected_win = models.FloatField(default=0)  # the house's on those, with wins rounded down
    variance = models.FloatField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="table_on_day", fields=["day", "table"])]

    def __str__(self) -> str:
        return f"{self.table_id} on {self.day}"
