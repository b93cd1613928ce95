"""The money, and a way to try things without keeping them."""

from contextlib import contextmanager

from django.db import transaction

from cashier.models import Account, Transfer


def money():
    return dict(Account.objects.values_list("name", "balance")), Transfer.objects.count()


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
