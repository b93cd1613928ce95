"""Players: who they are, and whether they are inside."""

import hashlib
from datetime import date
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import documents, names
from accounts.keys import Key, Keyed
from accounts.lookalikes import look_key
from accounts.models.door_policy import DoorPolicy
from accounts.models.exclusions import Exclusion


class Presence(models.TextChoices):
    INSIDE = "inside", _("Inside")
    WAITING = "waiting", _("In line")
    AWAY = "away", _("Away")  # comes in unasked, on a visit when the door allows
    OUTSIDE = "outside", _("Outside")


class PlayerQuerySet(models.QuerySet["Player"]):
    def excluded(self, today: date | None = None) -> "PlayerQuerySet":
        return self.filter(self._barred(today))

    def admitted(self, today: date | None = None) -> "PlayerQuerySet":
        return self.filter(~self._barred(today), presence=Presence.INSIDE, user__is_active=True)

    def held(self) -> "PlayerQuerySet":
        """Those who wait at the door for staff to see their document."""
        photo = Q(awaits_photo_check=True) & Exists(DoorPolicy.objects.filter(photo_check=True))
        return self.filter(photo | Q(awaits_name_check=True), presence=Presence.AWAY)

    def present(self) -> "PlayerQuerySet":
        return self.filter(presence__in=[Presence.INSIDE, Presence.WAITING])

    def of_the_house(self) -> "PlayerQuerySet":
        """Those who have passed its own door, and so have a purse and may use its tables."""
        return self.filter(came_by_ticket=False)

    def inside_by_ticket_alone(self) -> "PlayerQuerySet":
        """Of the house's players, those whom its own door would now ask for a document."""
        party_door = Exists(DoorPolicy.objects.filter(party_door=True))
        return self.of_the_house().filter(~party_door, has_ticket=True, document=None)

    def with_document_of(self, newcomer: "Player") -> "PlayerQuerySet":
        same = Q(document=newcomer.document) | Q(exclusion_key=newcomer.key_on_the_list())
        return self.filter(same, document__isnull=False)

    @staticmethod
    def _barred(today: date | None) -> Exists:
        by_key = Q(key=OuterRef("exclusion_key")) | Q(key=OuterRef("inherited_key"))
        theirs = by_key | Q(document=OuterRef("document"))
        return Exists(Exclusion.objects.in_force(today).filter(theirs))


class Player(Keyed):
    class DocumentType(models.TextChoices):
        DNI = "dni", _("DNI")
        NIE = "nie", _("NIE")
        OTHER = "other", _("Passport or other")

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, verbose_name=_("login"))
    nickname = models.CharField(_("nickname"), max_length=30)
    nickname_key = models.TextField(db_index=True, editable=False)
    nickname_look = models.TextField(db_index=True, editable=False, default="")
    nickname_search = models.TextField(editable=False, default="")
    # A guest without a password gives theirs up when their night is over.
    holds_nickname = models.BooleanField(default=True, editable=False)

    # True until they pass the house's own door.
    came_by_ticket = models.BooleanField(_("came by ticket"), default=False, editable=False)
    has_ticket = models.BooleanField(default=False, editable=False)  # to the night that is on
    has_had_ticket = models.BooleanField(default=False, editable=False)  # to that one or any other

    document_type = models.CharField(_("document type"), max_length=5, choices=DocumentType)
    # Null for a guest of the party door, and once the player's personal data has been erased.
    document = models.CharField(_("document"), max_length=20, unique=True, null=True)  # noqa: DJ001
    exclusion_key = models.CharField(max_length=20, db_index=True, editable=False)
    # In place of a document's key: of the one on a guest list, or of an earlier night's login.
    # It still counts once they have registered with a document.
    inherited_key = models.CharField(max_length=20, default="", editable=False)
    # See `accounts.passports`.
    is_set_apart = models.BooleanField(_("passport set apart"), default=False, editable=False)
    first_name = models.CharField(_("first name"), max_length=100)
    last_name = models.CharField(_("surnames"), max_length=100)
    name_key = models.TextField(editable=False)
    name_search = models.TextField(editable=False, default="")
    address = models.CharField(_("address"), max_length=300)
    birth_date = models.DateField(_("date of birth"), null=True, db_index=True)

    awaits_photo_check = models.BooleanField(_("awaits a photo check"), default=False)
    awaits_name_check = models.BooleanField(
        _("has an excluded player's name and birth date"), default=False
    )
    is_muted = models.BooleanField(_("muted"), default=False, editable=False)
    presence = models.CharField(
        _("presence"), max_length=10, choices=Presence, default=Presence.OUTSIDE, db_index=True
    )
    # Their entry in the door log when their presence last changed. It orders the line.
    last_entry = models.BigIntegerField(default=0, editable=False)
    last_seen = models.DateTimeField(_("last seen"), default=timezone.now)
    visit_started_at = models.DateTimeField(default=timezone.now)
    # In place of that, for which rounds are the visit's, if the clock has been put back since.
    visit_counted_from = models.DateTimeField(null=True, editable=False)
    left_at = models.DateTimeField(null=True, editable=False)
    remind_at = models.DateTimeField(default=timezone.now)
    break_until = models.DateTimeField(_("on a break until"), null=True, blank=True)
    registered_at = models.DateTimeField(_("registered"), default=timezone.now)

    KEYS = {
        "nickname_key": Key(names.key_to_store, "nickname", "nickname_key"),
        "nickname_look": Key(look_key, "nickname"),
        "nickname_search": Key(names.search_key, "nickname"),
        "name_key": Key(names.name_key, "first_name", "last_name"),
        "name_search": Key(names.search_key, "first_name", "last_name"),
    }

    objects = PlayerQuerySet.as_manager()

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        permissions = [("erase_player", _("Can erase a player's personal data"))]
        constraints = [
            models.UniqueConstraint(
                name="one_holder_of_a_nickname",
                fields=["nickname_key"],
                condition=Q(holds_nickname=True),
            )
        ]

    def __str__(self) -> str:
        return self.nickname

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.exclusion_key = self.key_on_the_list()
        super().save(*args, **kwargs)

    @property
    def is_at_a_night(self) -> bool:
        """One who has no place in the house stays at their night, even once it is over."""
        return self.has_ticket or self.came_by_ticket

    @property
    def has_only_a_ticket(self) -> bool:
        """No password, so that their ticket is what signs them in."""
        return self.came_by_ticket and not self.user.has_usable_password()

    @property
    def likeness(self) -> str:
        """Equal for people of the same name and birth date, without showing either."""
        known = f"{names.name_key(self.first_name, self.last_name)} {self.birth_date}"
        return hashlib.sha256(known.encode()).hexdigest()

    def key_on_the_list(self) -> str:
        key = documents.apart_key if self.is_set_apart else documents.exclusion_key
        return key(self.document) if self.document else self.inherited_key or f"#{self.user_id}"
