import pytest
from django.db import IntegrityError, transaction

from cashier.ledger import Overdrawn, open_ledger
from cashier.models import BANK, OWNER, Account, Transfer
from tests.support.house import balance, joined

pytestmark = pytest.mark.usefixtures("house")


@pytest.mark.parametrize(
    "tamper",
    [
        lambda: Transfer.objects.update(amount=1),
        lambda: Transfer.objects.all().delete(),
        lambda: Account.objects.filter(name=BANK).update(balance=-1),
    ],
    ids=["change a transfer", "delete a transfer", "go below zero"],
)
def test_the_database_itself_refuses_to(tamper):
    with pytest.raises(IntegrityError), transaction.atomic():
        tamper()
    assert Transfer.objects.get(kind="capital").amount == balance() == 1_000_000_00


def test_a_key_moves_money_once():
    def pay_in():
        with open_ledger() as ledger:
            ledger.post(Transfer.Kind.CAPITAL, OWNER, BANK, 1_00, key="once")

    pay_in()
    with pytest.raises(IntegrityError):
        pay_in()
    assert balance() == 1_000_001_00


def test_an_overdraft_undoes_the_whole_transaction():
    def overdraw():
        with open_ledger() as ledger:
            ledger.post(Transfer.Kind.CAPITAL, BANK, OWNER, 1, key="a")
            ledger.post(Transfer.Kind.CAPITAL, BANK, OWNER, 1_000_000_00, key="b")

    with pytest.raises(Overdrawn):
        overdraw()
    assert balance() == 1_000_000_00


def test_all_the_money_is_what_the_owner_put_in():
    put_in = -balance(OWNER)
    joined("Ana", buys="123.45"), joined("Bo")
    held = Account.objects.exclude(name=OWNER).values_list("balance", flat=True)
    assert sum(held) == -balance(OWNER) == put_in + 2 * 1_000_00
