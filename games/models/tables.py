"""The places to play, and whether they may open rounds."""

from collections.abc import Collection
from functools import cached_property
from itertools import starmap
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext

from core.addresses import address
from core.schema import Settings
from core.sql import Prepared
from games.catalog import GAMES
from games.engine.cash import CashGame
from games.engine.game import AnyGame
from games.engine.machine import MachineGame
from games.engine.remembering import InheritingGame, RememberingGame
from games.engine.sealing import SealedGame
from games.funding import FUNDED_BY, Funding, funding_of
from games.models.night_floor import NightFloor

SLUG_PATTERN = r"^[a-z0-9][a-z0-9_-]{0,49}$"


class TableQuerySet(models.QuerySet["Table"]):
    def of_the_house(self) -> "TableQuerySet":
        return self.filter(night=None)

    def in_use(self) -> "TableQuerySet":
        """The house's, and those of the night that is on."""
        return self.filter(Q(night=None) | Q(night__stage__in=NightFloor.RUNNING))

    def machines(self) -> "TableQuerySet":
        return self._of_kind(MachineGame)

    def cash(self) -> "TableQuerySet":
        return self._of_kind(CashGame)

    def sealed(self) -> "TableQuerySet":
        return self._of_kind(SealedGame)

    def on_credit(self) -> "TableQuerySet":
        return self.filter(game__in=[name for name, game in GAMES.items() if game.is_on_credit])

    def fundings(self) -> list[Funding]:
        return list(starmap(funding_of, self.values_list(*FUNDED_BY)))

    def _of_kind(self, kind: type) -> "TableQuerySet":
        return self.filter(
            game__in=[name for name, game in GAMES.items() if isinstance(game, kind)]
        )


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
        return address("table", self.slug)

    @staticmethod
    def with_ids(ids: Collection[int]) -> list["Table"]:
        return _BY_ID.objects(ids=ids)

    @staticmethod
    def with_slugs(slugs: Collection[str]) -> dict[str, "Table"]:
        return {table.slug: table for table in _BY_SLUG.objects(slugs=slugs)}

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
    def inherits(self) -> bool:
        """Each round opens with what the last one left."""
        return isinstance(self.rules, InheritingGame)

    @cached_property
    def remembers(self) -> bool:
        """It inherits, and stakes may stand through many rounds."""
        return isinstance(self.rules, RememberingGame)

    @cached_property
    def is_cash(self) -> bool:
        """Its players play each other, from stacks."""
        return isinstance(self.rules, CashGame)

    @cached_property
    def is_sealed(self) -> bool:
        """Its rounds' secrets are never shown."""
        return isinstance(self.rules, SealedGame)

    @property
    def seats_in_all(self) -> int | None:
        """None if there is room for everyone."""
        return self.rules.seats and self.rules.seats_at(self.read_settings())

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
        return bool(_LAST_ORDERS.rows())


_LAST_ORDERS = Prepared(lambda: LastOrders.objects.values_list("pk"))
_BY_ID = Prepared(lambda ids: Table.objects.filter(pk__in=ids))
_BY_SLUG = Prepared(
    lambda slugs: (
        Table.objects.filter(slug__in=slugs).select_related("round").defer("round__record")
    )
)
