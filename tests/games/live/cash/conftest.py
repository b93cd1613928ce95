import pytest

from tests.support.cash import CashTable, stack_the_pack
from tests.support.standing import check_the_books


@pytest.fixture
def poker(house, clock, monkeypatch):
    """Makes tables. Every test ends with the audit, while any pack is still stacked."""
    yield lambda *stacks, **options: CashTable(clock, *stacks, **options)
    check_the_books()


@pytest.fixture
def two(poker, monkeypatch):
    """Ana and Ben, with 50.00 each on the table and 930.00 in hand. Ana gets the better cards."""
    stack_the_pack(monkeypatch, "AS AD", "KS KD")
    return poker("50", "50")


@pytest.fixture
def three(poker):
    return poker("50", "50", "50")
