from django.db import models

from accounts.models import User
from nights.models.hosting import new_token as new_token  # the first migration names it here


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
