"""The day on which the capital and takings that opened the casino count.

They are posted by its very first command, under whatever date the computer then had. If that was
ahead, the books begin on an earlier day than theirs, and they count on that one.
"""

from datetime import date

from django.db.models import Q, QuerySet

from cashier.days import OPENING_KINDS, first_day
from cashier.models import Transfer


class CountedTransfers:
    def __init__(self) -> None:
        self._first_day, self._misdated = first_day(), Q(pk__in=[])
        in_order = Transfer.objects.order_by("pk")
        if self._first_day and (first := in_order.first()) and first.day > self._first_day:
            following = in_order.exclude(day=first.day, kind__in=OPENING_KINDS).first()
            self._misdated = Q(pk__lt=following.pk) if following else Q(pk__gte=first.pk)

    def on(self, *days: date) -> QuerySet[Transfer]:
        if self._first_day in days:
            return Transfer.objects.filter(Q(day__in=days) | self._misdated)
        return Transfer.objects.filter(day__in=days).exclude(self._misdated)

    def after(self, day: date) -> QuerySet[Transfer]:
        """For a day on or after the first."""
        return Transfer.objects.filter(day__gt=day).exclude(self._misdated)
