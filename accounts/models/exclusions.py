"""The list of those who may not come in."""

from collections.abc import Collection
from datetime import date
from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import documents, names
from accounts.keys import Key, Keyed
from core.sql import Prepared

if TYPE_CHECKING:
    from accounts.models.players import Player


class ExclusionQuerySet(models.QuerySet["Exclusion"]):
    def in_force(self, today: date | None = None) -> "ExclusionQuerySet":
        return self.filter(Q(until=None) | Q(until__gte=today or timezone.localdate()))

    def matching(self, player: "Player") -> "ExclusionQuerySet":
        return self.naming(**_names_of(player))

    def naming(self, keys: Collection[str], document: str) -> "ExclusionQuerySet":
        return self.filter(Q(key__in=keys) | Q(document=document))

    def barring(self, player: "Player") -> "ExclusionQuerySet":
        return self.in_force().matching(player)


class Exclusion(Keyed):
    class Reason(models.TextChoices):
        CHEAT = "cheat", _("Cheat")
        PROBLEM_GAMBLER = "problem_gambler", _("Problem gambler")
        SELF_EXCLUDED = "self_excluded", _("Self-excluded")
        OTHER = "other", _("Other")

    # Null if it bars an account from the party door, which `key` then names.
    document = models.CharField(_("document"), max_length=20, unique=True, null=True)  # noqa: DJ001
    key = models.CharField(max_length=20, db_index=True, editable=False)
    name = models.CharField(_("name"), max_length=200, blank=True)
    name_search = models.TextField(editable=False, default="")
    # Set when its player is erased, so that their namesakes are still held.
    likeness = models.CharField(max_length=64, null=True, db_index=True, editable=False)  # noqa: DJ001
    reason = models.CharField(_("reason"), max_length=20, choices=Reason)
    until = models.DateField(
        _("until"), null=True, blank=True, help_text=_("The last day. Leave it empty for no end.")
    )
    # The last day that the player chose themselves, `date.max` for no end: all that they are told.
    # The reason cannot say so, since staff and imported lists give "self-excluded" too.
    own_until = models.DateField(null=True, editable=False)

    KEYS = {"name_search": Key(names.search_key, "name")}

    objects = ExclusionQuerySet.as_manager()

    class Meta:
        verbose_name = _("exclusion")
        verbose_name_plural = _("exclusions")

    def __str__(self) -> str:
        return documents.masked(self.document) if self.document else gettext("No document")

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.document:
            self.document = documents.normal_form(self.document)
            if self.key != documents.apart_key(self.document):
                self.key = documents.exclusion_key(self.document)
        super().save(*args, **kwargs)

    @property
    def has_ended(self) -> bool:
        return self.until is not None and self.until < timezone.localdate()


def first_barring(player: "Player") -> Exclusion | None:
    return _in_force.first(today=timezone.localdate(), **_names_of(player))


@Prepared
def _in_force(today: date, keys: Collection[str], document: str) -> models.QuerySet[Exclusion]:
    return Exclusion.objects.in_force(today).naming(keys, document).order_by("pk")


def _names_of(player: "Player") -> dict[str, Any]:
    keys = {player.key_on_the_list(), player.exclusion_key, player.inherited_key}
    return {"keys": keys, "document": player.document or ""}
