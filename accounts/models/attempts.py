"""The counts that `accounts.throttle` keeps."""

from django.db import models


class Attempts(models.Model):
    """How often an address has tried to log in, or to register, in the present few minutes."""

    class Kind(models.TextChoices):
        LOGIN = "login"
        REGISTRATION = "registration"
        WRONG_CODE = "wrong_code"  # of a ticket

    kind = models.CharField(max_length=12, choices=Kind.choices)
    address = models.CharField(max_length=43)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["kind", "address"], name="one_count_each")]

    def __str__(self) -> str:
        return f"{self.address} {self.kind} {self.count}"
