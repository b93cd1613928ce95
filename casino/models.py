import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.singleton import Singleton
from games.models import Table

LONGEST_ANNOUNCEMENT = 140


class Night(Singleton):
    """What the host has said to the room."""

    announcement = models.CharField(_("announcement"), max_length=LONGEST_ANNOUNCEMENT, blank=True)
    announced_at = models.DateTimeField(_("announced"), null=True)
    cleared_at = models.DateTimeField(_("standings cleared"), null=True)
    last_cleared = models.BigIntegerField(default=0)  # a share's id, which outlasts a clock's jump
    # Empty leaves the choice to the casino.
    lan_address = models.CharField(_("address for phones"), max_length=15, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = _("the night")
        default_permissions = ["view"]
        permissions = [("host_night", _("Can announce, call last orders and run projectors"))]


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Projector(models.Model):
    """A link that shows a table to whoever has it. Revoking it deletes the row."""

    token = models.CharField(max_length=40, unique=True, default=new_token, editable=False)
    table = models.ForeignKey(Table, models.PROTECT, verbose_name=_("table"), related_name="+")
    made_at = models.DateTimeField(_("made"), auto_now_add=True)

    class Meta:
        verbose_name = _("projector link")
        verbose_name_plural = _("projector links")
        default_permissions = ["view"]
        ordering = ["pk"]

    def __str__(self) -> str:
        return gettext("Projector %(number)s: %(table)s") % {"number": self.pk, "table": self.table}

    def get_absolute_url(self) -> str:
        return reverse("projector", args=[self.token])


class Secret(models.Model):
    """See `casino.config.shared_secrets`."""

    name = models.CharField(max_length=40, primary_key=True)
    value = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.name


class Receipt(models.Model):
    """The answer that a form was given. See `casino.once`."""

    digest = models.CharField(max_length=64, primary_key=True)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)
    location = models.TextField()
    said = models.JSONField(default=list)
    # If the form logged someone in: who, and with which password.
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    password_mark = models.CharField(max_length=64, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest

    def still_holds(self) -> bool:
        """A login does not outlive its password or its account."""
        user = self.user
        return not user or (user.is_active and user.get_session_auth_hash() == self.password_mark)
