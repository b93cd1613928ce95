"""Passports that staff have seen, and whose holders have yet to register."""

from datetime import date

from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac


class SeenPassport(models.Model):
    # Of its number and birth date: the holder has no account yet through which to be erased.
    digest = models.CharField(max_length=64, unique=True)
    staff = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    until = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"passport {self.pk}"

    @staticmethod
    def digest_of(document: str | None, born: date | None) -> str:
        return salted_hmac("seen passport", f"{document} {born}", algorithm="sha256").hexdigest()
