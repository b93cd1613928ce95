from datetime import datetime
from functools import cached_property
from itertools import starmap
from typing import Any

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Value
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

from accounts.models import Player
from cashier.fields import Hundredths
from core.schema import Settings
from core.steady_clock import LEEWAY
from core.triggers import ALWAYS
from games.catalog import GAMES
from games.engine.game import AnyGame, Guest
from games.engine.machine import MachineGame
from games.engine.remembering import RememberingGame
from games.funding import FUNDED_BY, Funding, funding_of

SLUG_PATTERN = r"^[a-z0-9][a-z0-9_-]{0,49}$"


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


class TableQuerySet(models.QuerySet["Table"]):
    def of_the_house(self) -> "TableQuerySet":
        return self.filter(night=None)

    def in_use(self) -> "TableQuerySet":
        """The house's, and those of the night that is on."""
        return self.filter(Q(night=None) | Q(night__stage__in=NightFloor.RUNNING))

    def machines(self) -> "TableQuerySet":
        return self.filter(
            game__in=[name for name, game in GAMES.items() if isinstance(game, MachineGame)]
        )

    def on_credit(self) -> "TableQuerySet":
        return self.filter(game__in=[name for name, game in GAMES.items() if game.is_on_credit])

    def fundings(self) -> list[Funding]:
        return list(starmap(funding_of, self.values_list(*FUNDED_BY)))


class Table(models.Model):
    """A place to play. Its row is the lock under which anything at it changes."""

    slug = models.SlugField(_("slug"), unique=True)
    name = models.CharField(_("name"), max_length=60)
    game = models.CharField(_("game"), max_length=30)
    settings = models.JSONField(_("settings"))  # for its next round
    is_open = models.BooleanField(_("open"), default=True)
    # None for the house's own. It never changes.
    night = models.ForeignKey(
        NightFloor, models.PROTECT, null=True, editable=False, related_name="tables"
    )

    round = models.ForeignKey("Round", models.PROTECT, null=True, related_name="+")
    step = models.BigIntegerField(default=0)  # rises with every change, so caches can tell
    seq = models.BigIntegerField(default=0)  # of its latest public event
    events_stored = models.BigIntegerField(default=0)
    rounds_opened = models.BigIntegerField(default=0)
    rounds_finished = models.BigIntegerField(default=0)
    memory = models.JSONField(default=dict)  # what its latest result left
    stopped_on = models.DateField(null=True)  # the business day on which a machine stopped
    fault = models.CharField(max_length=200, blank=True)  # the error that has halted it

    objects = TableQuerySet.as_manager()

    class Meta:
        verbose_name = _("table")
        verbose_name_plural = _("tables")
        ordering = ["pk"]

    def __str__(self) -> str:
        """For staff, who see the tables of many nights side by side."""
        return f"{self.title} ({self.slug})" if self.night_id else self.title

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.slug])

    @property
    def title(self) -> str:
        """A name from the starting lobby is translated. Any other is shown as staff wrote it."""
        stem, _space, number = self.name.rpartition(" ")
        if self.night_id and stem and number.isdecimal():  # one that an overflow has opened
            return f"{pgettext('table name', stem)} {number}"
        return pgettext("table name", self.name)

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @cached_property
    def funding(self) -> Funding:
        return funding_of(*(getattr(self, column) for column in FUNDED_BY))

    @cached_property
    def machine(self) -> MachineGame[Any, Any] | None:
        """For how it is played, each player with a round of their own. For money, ask `funding`."""
        return self.rules if isinstance(self.rules, MachineGame) else None

    @cached_property
    def remembers(self) -> bool:
        """Each round opens with what the last one left, and stakes may stand through many."""
        return isinstance(self.rules, RememberingGame)

    def read_settings(self) -> Settings:
        settings: Settings = self.rules.settings.read(self.settings)
        return settings


class LastOrders(models.Model):
    """While there is such a row, the house opens no round. It changes under the tables' locks."""

    called_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Last orders at {self.called_at}"

    @classmethod
    def are_called(cls) -> bool:
        return cls.objects.exists()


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

    def current(self, table: Table, now: datetime) -> "RoundQuerySet":
        """The table's shared round or, at a machine, those that are open or still on show."""
        if not table.machine:
            return self.filter(pk__in=[table.round_id])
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

    def listed(self, table: Table) -> "RoundQuerySet":
        return self.filter(table=table, is_listed=True).order_by("-number")


class Round(models.Model):
    """A round is its secret, its settings, what it inherited and its moves. The rest follows."""

    id = models.CharField(primary_key=True, max_length=80)
    table = models.ForeignKey(Table, models.PROTECT, related_name="rounds", verbose_name=_("table"))
    player = models.ForeignKey(Player, models.PROTECT, null=True)  # at a machine
    settings = models.JSONField()
    memory = models.JSONField(null=True)  # as it opened, at a table that remembers
    secret = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64)
    opened_at = models.DateTimeField(db_index=True)
    deadline = models.DateTimeField(null=True)  # of its clock; once over, of the pause after it
    worst_case = Hundredths(default=0)

    number = models.BigIntegerField(_("number"), null=True)
    finished_at = models.DateTimeField(_("finished"), null=True)
    reveal_at = models.DateTimeField(null=True)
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
    player = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="+")
    stake = Hundredths()
    memory = models.JSONField()

    immutable_when = ALWAYS

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="stands_once", fields=["round", "player"])]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.round_id}"


class ShareQuerySet(models.QuerySet["Share"]):
    def revealed(self, now: datetime, finished_by: datetime | None = None) -> "ShareQuerySet":
        """A `Prepared` query, which cannot add to `now`, gives the other moment itself."""
        return self.filter(Q(reveal_at__lte=now) | ~_is_recent(finished_by or now + LEEWAY))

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

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(name="table_on_day", fields=["day", "table"])]

    def __str__(self) -> str:
        return f"{self.table_id} on {self.day}"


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
    table = models.ForeignKey(Table, models.PROTECT, db_index=False, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT)
    number = models.PositiveSmallIntegerField(null=True)
    taken_at = models.DateTimeField()
    played_at = models.DateTimeField()
    rounds_missed = models.PositiveSmallIntegerField(default=0)
    ready_for = models.CharField(max_length=80, blank=True)  # a round's id
    # A deadline rather than a flag, since a socket can vanish without anyone being told.
    attended_until = models.DateTimeField()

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
