import hashlib
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import documents, names, nicknames
from accounts.age import OLDEST_AGE
from accounts.keys import Key, Keyed
from accounts.lookalikes import look_key
from accounts.models.seen_passports import SeenPassport as SeenPassport
from core.refusals import Refusal
from core.singleton import Singleton
from core.translation import in_words
from core.triggers import ALWAYS

ADULT_AGE = 18


class UserManager(auth.UserManager["User"]):
    def called(self, name: str) -> models.QuerySet["User"]:
        """Accounts by their name or, for staff who play under another, by their nickname."""
        return self._with("key", self.key_for(name))

    def key_for(self, name: str) -> str:
        """The key that a typed name leads to. An account stored under that spelling comes first."""
        key, literal = names.nickname_key(name), names.literal_key(name)
        return literal if literal != key and self._with("key", literal).exists() else key

    def name_in_use(self, name: str, holder: "User | None" = None) -> Refusal | None:
        """Why `holder`, or a newcomer, cannot have it. It lasts only under the door's lock."""
        near = self.called(name) | self._with("look", look_key(name))
        others = near.exclude(pk=holder.pk) if holder and holder.pk else near
        pairs = others.values_list("username", "player__nickname")
        return nicknames.clash(name, {each for pair in pairs for each in pair if each})

    def free_name(
        self, typed: str, holder: "User | None" = None, *, any_shape: bool = False
    ) -> str:
        """The name as it will be shown, if it may be chosen."""
        try:
            # First, since a guest who is told to retype a taken name would only be refused again.
            if refusal := self.name_in_use(typed, holder):
                raise refusal
            return nicknames.read_nickname(typed, any_shape=any_shape)
        except Refusal as unfit:
            raise ValidationError(in_words(unfit), unfit.code) from None

    @transaction.atomic
    def create_superuser(self, username: str, *args: Any, **kwargs: Any) -> "User":
        """For `casino createsuperuser`, whose names may be long, as an e-mail address is."""
        DoorPolicy.locked()
        return super().create_superuser(self.free_name(username, any_shape=True), *args, **kwargs)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.called(username or "").get()

    def _with(self, kind: str, key: str) -> models.QuerySet["User"]:
        players = Player.objects.filter(**{f"nickname_{kind}": key}).values("user")
        return self.filter(Q(**{f"username_{kind}": key}) | Q(pk__in=players))


class User(Keyed, auth.AbstractUser):
    """A login: a guest's, named by their nickname, or a member of staff's."""

    username = models.CharField(_("username"), max_length=150, unique=True)
    username_key = models.TextField(unique=True, editable=False)
    username_look = models.TextField(db_index=True, editable=False, default="")
    username_search = models.TextField(editable=False, default="")

    KEYS = {
        "username_key": Key(names.key_to_store, "username", "username_key"),
        "username_look": Key(look_key, "username"),
        "username_search": Key(names.search_key, "username"),
    }

    objects: ClassVar[UserManager] = UserManager()

    REQUIRED_FIELDS: ClassVar[list[str]] = []

    class Meta:
        # As the back office shows them: it lists no guests' logins.
        verbose_name = _("staff account")
        verbose_name_plural = _("staff accounts")

    def clean(self) -> None:
        super().clean()
        if User.objects.called(self.username).exclude(pk=self.pk).exists():
            raise ValidationError(_("That name is taken."))


class DoorPolicy(Singleton):
    """The door's settings. The row is also the lock under which people go in and out."""

    capacity = models.PositiveIntegerField(
        _("capacity"), default=500, validators=[MaxValueValidator(1_000_000)]
    )
    minimum_age = models.PositiveSmallIntegerField(
        _("minimum age"),
        default=ADULT_AGE,
        validators=[MinValueValidator(ADULT_AGE), MaxValueValidator(OLDEST_AGE)],
    )
    photo_check = models.BooleanField(
        _("photo check"),
        default=False,
        help_text=_("New players wait until staff have compared their document's photo."),
    )
    idle_minutes = models.PositiveSmallIntegerField(
        _("idle minutes"),
        default=15,
        validators=[MinValueValidator(1), MaxValueValidator(24 * 60)],
        help_text=_("A player with no open page for this long is checked out."),
    )

    party_door = models.BooleanField(
        _("party door"),
        default=False,
        help_text=_(
            "Ask newcomers only for a nickname, a password and their date of birth. Age and "
            "capacity still hold, and you can still exclude an account, but the list of excluded "
            "documents cannot then be checked."
        ),
    )
    reminder_minutes = models.PositiveSmallIntegerField(
        _("minutes between reminders"),
        default=60,
        validators=[MinValueValidator(1), MaxValueValidator(24 * 60)],
        help_text=_("Players are stopped between rounds, and shown their time and result."),
    )
    commands_per_second = models.PositiveIntegerField(
        _("commands a second"),
        default=30,
        validators=[MinValueValidator(1), MaxValueValidator(1_000_000)],
        help_text=_("The most that one player may keep up at the tables. Only bots get near it."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("door settings")

    def next_reminder(self) -> datetime:
        return timezone.now() + timedelta(minutes=self.reminder_minutes)


class ExclusionQuerySet(models.QuerySet["Exclusion"]):
    def in_force(self) -> "ExclusionQuerySet":
        return self.filter(Q(until=None) | Q(until__gte=timezone.localdate()))

    def matching(self, player: "Player") -> "ExclusionQuerySet":
        by_key = Q(key__in={player.key_on_the_list(), player.exclusion_key})
        return self.filter(by_key | Q(document=player.document or ""))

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


class Presence(models.TextChoices):
    INSIDE = "inside", _("Inside")
    WAITING = "waiting", _("In line")
    AWAY = "away", _("Away")  # comes in unasked, on a visit when the door allows
    OUTSIDE = "outside", _("Outside")


class PlayerQuerySet(models.QuerySet["Player"]):
    def excluded(self) -> "PlayerQuerySet":
        return self.filter(self._barred())

    def admitted(self) -> "PlayerQuerySet":
        return self.filter(~self._barred(), presence=Presence.INSIDE, user__is_active=True)

    def held(self) -> "PlayerQuerySet":
        """Those who wait at the door for staff to see their document."""
        photo = Q(awaits_photo_check=True) & Exists(DoorPolicy.objects.filter(photo_check=True))
        return self.filter(photo | Q(awaits_name_check=True), presence=Presence.AWAY)

    def present(self) -> "PlayerQuerySet":
        return self.filter(presence__in=[Presence.INSIDE, Presence.WAITING])

    def with_document_of(self, newcomer: "Player") -> "PlayerQuerySet":
        key = newcomer.key_on_the_list()
        return self.filter(Q(document=newcomer.document) | Q(exclusion_key=key))

    @staticmethod
    def _barred() -> Exists:
        theirs = Q(key=OuterRef("exclusion_key")) | Q(document=OuterRef("document"))
        return Exists(Exclusion.objects.in_force().filter(theirs))


class Player(Keyed):
    class DocumentType(models.TextChoices):
        DNI = "dni", _("DNI")
        NIE = "nie", _("NIE")
        OTHER = "other", _("Passport or other")

    user = models.OneToOneField(User, models.PROTECT, verbose_name=_("login"))
    nickname = models.CharField(_("nickname"), max_length=30)
    nickname_key = models.TextField(unique=True, editable=False)
    nickname_look = models.TextField(db_index=True, editable=False, default="")
    nickname_search = models.TextField(editable=False, default="")

    document_type = models.CharField(_("document type"), max_length=5, choices=DocumentType)
    # Null for a guest of the party door, and once the player's personal data has been erased.
    document = models.CharField(_("document"), max_length=20, unique=True, null=True)  # noqa: DJ001
    exclusion_key = models.CharField(max_length=20, db_index=True, editable=False)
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
    ticket = models.BigIntegerField(default=0, editable=False)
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

    def __str__(self) -> str:
        return self.nickname

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.exclusion_key = self.key_on_the_list()
        super().save(*args, **kwargs)

    @property
    def likeness(self) -> str:
        """Equal for people of the same name and birth date, without showing either."""
        known = f"{names.name_key(self.first_name, self.last_name)} {self.birth_date}"
        return hashlib.sha256(known.encode()).hexdigest()

    def key_on_the_list(self) -> str:
        key = documents.apart_key if self.is_set_apart else documents.exclusion_key
        return key(self.document) if self.document else f"#{self.user_id}"


class DoorEntry(models.Model):
    """A line of the door log, where staff see the true reason for a refusal."""

    class Event(models.TextChoices):
        REGISTERED = "registered", _("Registered")
        ENTERED = "entered", _("Entered")
        QUEUED = "queued", _("Joined the line")
        LEFT = "left", _("Left")
        LOGGED_OUT = "logged_out", _("Logged out")
        IDLE = "idle", _("Checked out: no open page")
        SHOWN_OUT = "shown_out", _("Checked out: excluded")
        CHECKED_OUT = "checked_out", _("Checked out by staff")
        CLEARED = "cleared", _("Identity confirmed by staff")
        SET_APART = "set_apart", _("Passport set apart by staff")
        EXCLUDED = "excluded", _("Refused: excluded")
        DUPLICATE = "duplicate", _("Refused: document already registered")
        UNDER_AGE = "under_age", _("Refused: under age")
        ON_A_BREAK = "on_a_break", _("Refused: on a break")
        NO_DOCUMENT = "no_document", _("Refused: no document on file")
        PHOTO_CHECK = "photo_check", _("Held for a photo check")
        NAME_CHECK = "name_check", _("Held: an excluded player's name and birth date")

    at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)
    event = models.CharField(_("event"), max_length=20, choices=Event)
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, verbose_name=_("player")
    )
    masked_document = models.CharField(_("document"), max_length=20, blank=True)
    exclusion_reason = models.CharField(
        _("excluded as"), max_length=20, choices=Exclusion.Reason, blank=True
    )

    class Meta:
        verbose_name = _("door log entry")
        verbose_name_plural = _("door log")

    def __str__(self) -> str:
        return self.get_event_display()


class StaffAction(models.Model):
    """A line of the audit trail. Only `accounts.audit_trail` writes it."""

    at = models.DateTimeField(_("time"), default=timezone.now, db_index=True)
    # Null for the command line.
    staff = models.ForeignKey(User, models.PROTECT, null=True, verbose_name=_("by"))
    action = models.CharField(_("action"), max_length=100)  # in English, translated when shown
    subject = models.CharField(_("subject"), max_length=120, blank=True, db_index=True)
    reason = models.TextField(_("reason"), blank=True)
    before = models.JSONField(_("before"), default=dict, encoder=DjangoJSONEncoder)
    after = models.JSONField(_("after"), default=dict, encoder=DjangoJSONEncoder)

    immutable_when = ALWAYS

    class Meta:
        verbose_name = _("staff action")
        verbose_name_plural = _("audit trail")

    def __str__(self) -> str:
        return gettext(self.action)


class Attempts(models.Model):
    """How often an address has tried to log in, or to register, in the present few minutes."""

    class Kind(models.TextChoices):
        LOGIN = "login"
        REGISTRATION = "registration"

    kind = models.CharField(max_length=12, choices=Kind.choices)
    address = models.CharField(max_length=43)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["kind", "address"], name="one_count_each")]

    def __str__(self) -> str:
        return f"{self.address} {self.kind} {self.count}"
