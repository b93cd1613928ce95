"""The audit trail's rows."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Func
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models.users import User
from core.sql import Prepared
from core.triggers import ALWAYS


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

    @staticmethod
    def count() -> int:
        """It tells that staff have done something. On PostgreSQL, ids need not come in order."""
        return int(_COUNT.rows()[0][0])


_COUNT = Prepared(
    lambda: StaffAction.objects.order_by().values_list(
        Func(1, function="COUNT", output_field=models.IntegerField())
    )
)
