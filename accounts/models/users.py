"""Logins, and the names that they may have."""

from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts import names, nicknames
from accounts.keys import Key, Keyed
from accounts.lookalikes import look_key
from accounts.models.door_policy import DoorPolicy
from accounts.models.players import Player
from core.refusals import Refusal
from core.sql import Prepared
from core.translation import in_words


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
        own = holder.pk if holder else None
        pairs = _near.rows(key=self.key_for(name), look=look_key(name), apart_from=own)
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
        holders = Player.objects.filter(holds_nickname=True)
        players = holders.filter(**{f"nickname_{kind}": key}).values("user")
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


@Prepared
def _near(key: str, look: str, apart_from: int | None) -> models.QuerySet[User, Any]:
    near = User.objects._with("key", key) | User.objects._with("look", look)
    others = near.exclude(pk=apart_from) if apart_from else near
    return others.values_list("username", "player__nickname")
