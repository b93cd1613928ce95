"""A night's raffle."""

from django.db import models

from nights.models.nights import Night


class Raffle(models.Model):
    """Every night gets one when it opens, so prizes can still be added while it runs."""

    night = models.OneToOneField(Night, models.PROTECT, primary_key=True)
    secret = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64)
    seed = models.CharField(max_length=64, blank=True)
    winners = models.JSONField(null=True)  # their tickets' ids, once it is drawn
    revealed = models.PositiveIntegerField(default=0)  # how many of those

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.night.slug}-raffle"

    @property
    def is_drawn(self) -> bool:
        return self.winners is not None

    @property
    def is_all_revealed(self) -> bool:
        """Only then may its secret be shown, from which anyone can work the winners out."""
        return self.winners is not None and self.revealed >= len(self.winners)
