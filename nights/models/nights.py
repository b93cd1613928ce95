"""A night's settings, and its tables that overflow."""

import re
from typing import NamedTuple

from django.db import models
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import DoorPolicy
from cashier.fields import Hundredths, OptionalHundredths
from core.addresses import address
from core.sql import Prepared
from games.models import NightFloor, Table
from nights.codes import LENGTH, new_code

BRASS = "#c9a24b"
USUAL_CHIPS = 500_00
USUAL_CURRENCY = "€"


class TopUpOffer(NamedTuple):
    label: str
    chips: int
    donation: int = 0


class Night(NightFloor):
    """A saved event. Whatever changes one, its tickets or its desk holds the door's lock."""

    class Door(models.TextChoices):
        TICKETS = "tickets", _("Whoever holds a ticket")
        OPEN = "open", _("Also anyone with the poster's code")

    class RankBy(models.TextChoices):
        NET = "net", _("Chips held, less all that were given")
        CHIPS = "chips", _("Chips held")

    slug = models.SlugField(_("slug"), max_length=40, unique=True)  # in its tables' addresses
    name = models.CharField(_("name"), max_length=80)
    season = models.SlugField(_("season"), blank=True)
    door = models.CharField(_("door"), max_length=10, choices=Door, default=Door.TICKETS)
    starting_chips = Hundredths(_("starting chips"), default=USUAL_CHIPS)
    rank_by = models.CharField(_("rank by"), max_length=10, choices=RankBy, default=RankBy.NET)

    # Only for guests to read: it is the host who opens.
    opens_at = models.DateTimeField(pgettext_lazy("a night", "opens"), null=True, blank=True)
    # Opening works `ends_at` out from these. With neither, the host calls last orders.
    minutes = models.PositiveIntegerField(_("minutes"), null=True, blank=True)
    ends_at = models.DateTimeField(pgettext_lazy("a night", "ends"), null=True, blank=True)

    prizes = models.JSONField(_("prizes"), default=list, blank=True)  # from the first place down
    raffle_prizes = models.JSONField(_("raffle prizes"), default=list, blank=True)
    chips_per_ticket = OptionalHundredths(_("chips for a raffle ticket"), null=True, blank=True)
    top_ups = models.JSONField(_("top-ups"), default=list, blank=True)  # see `offers`
    currency = models.CharField(_("currency"), max_length=8, default=USUAL_CURRENCY, blank=True)

    accent = models.CharField(_("colour"), max_length=7, default=BRASS)
    wifi_name = models.CharField(_("Wi-Fi name"), max_length=32, blank=True)
    wifi_password = models.CharField(_("Wi-Fi password"), max_length=64, blank=True)

    is_rehearsal = models.BooleanField(_("rehearsal"), default=False, editable=False)
    door_code = models.CharField(max_length=LENGTH, unique=True, default=new_code, editable=False)
    # Each address of the casino's that is on its printed tickets or posters.
    printed_for = models.JSONField(default=list, editable=False)
    opened_at = models.DateTimeField(pgettext_lazy("a night", "opened"), null=True, editable=False)
    day = models.DateField(_("business day"), null=True, editable=False)  # on which it opened
    ended_at = models.DateTimeField(pgettext_lazy("a night", "ended"), null=True, editable=False)

    audit_name = "saved_night"  # "night" is `Hosting`'s, in entries that can never change
    immutable_when = "OLD.ended_at IS NOT NULL"

    class Meta:
        verbose_name = _("night")
        verbose_name_plural = _("nights")
        default_permissions = ["view", "add", "change"]
        permissions = [("work_desk", _("Can work at a night's desk"))]
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address("night", self.slug)

    @classmethod
    def running(cls) -> "Night | None":
        return _RUNNING.first()

    @staticmethod
    def with_id(night_id: int) -> "Night | None":
        return _BY_ID.first(night=night_id)

    @staticmethod
    def with_slug(slug: str) -> "Night | None":
        return _BY_SLUG.first(slug=slug)

    def open_tables(self) -> list[Table]:
        return _OPEN_TABLES.objects(night=self.pk)

    def lock(self) -> None:
        """Take the door's lock for the rest of the transaction, and read the night again."""
        DoorPolicy.locked()
        self.refresh_from_db()

    @property
    def season_name(self) -> str:
        return capfirst(re.sub("[-_]+", " ", self.season))

    @property
    def stylesheet(self) -> str:
        """The address of its colours."""
        return address("accent", self.accent.removeprefix("#").lower())

    @property
    def is_planned(self) -> bool:
        return self.stage == self.Stage.PLANNED

    @property
    def is_open(self) -> bool:
        return self.stage == self.Stage.OPEN

    @property
    def is_over(self) -> bool:
        return self.stage == self.Stage.OVER

    def prize_at(self, place: int | None) -> str:
        """Those who tie share their place's, and the places that they pass over give none."""
        return str(dict(enumerate(self.prizes, 1)).get(place or 0, ""))

    @property
    def offers(self) -> list[TopUpOffer]:
        return [TopUpOffer(**each) for each in self.top_ups]

    @offers.setter
    def offers(self, offers: list[TopUpOffer]) -> None:
        self.top_ups = [each._asdict() for each in offers]


_RUNNING = Prepared(lambda: Night.objects.filter(stage__in=Night.RUNNING)[:1])
_BY_ID = Prepared(lambda night: Night.objects.filter(pk=night))
_OPEN_TABLES = Prepared(
    lambda night: (
        Table.objects.filter(night=night, is_open=True)
        .select_related("round")
        .defer("round__record")
    )
)
_BY_SLUG = Prepared(lambda slug: Night.objects.filter(slug=slug))


class Overflow(models.Model):
    """A table of which more open when all are full or, with an `original`, one of those."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="+")
    original = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    spare_since = models.DateTimeField(null=True)  # while it is open, empty and not needed

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.table)
