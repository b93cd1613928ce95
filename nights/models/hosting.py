"""What the host sets for every page, and the links for projectors."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.singleton import Singleton
from games.models import Table
from nights.models.nights import Night

LONGEST_ANNOUNCEMENT = 140


class Hosting(Singleton):
    """What the host has set: the announcement, where the standings start, and the address."""

    announcement = models.CharField(_("announcement"), max_length=LONGEST_ANNOUNCEMENT, blank=True)
    announced_at = models.DateTimeField(_("announced"), null=True)
    cleared_at = models.DateTimeField(_("standings cleared"), null=True)
    last_cleared = models.BigIntegerField(default=0)  # a share's id, which outlasts a clock's jump
    # Empty leaves the choice to the casino.
    lan_address = models.CharField(_("address for phones"), max_length=15, blank=True)

    audit_name = "night"  # as in the entries already written, which can never change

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


class NightProjector(models.Model):
    """The link that shows a whole night to whoever has it. A new token revokes the old."""

    night = models.OneToOneField(Night, models.PROTECT, primary_key=True, related_name="projector")
    token = models.CharField(max_length=40, unique=True, default=new_token)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.night)

    def get_absolute_url(self) -> str:
        return reverse("night-show", args=[self.token])
