import pytest

from tests.support.nights import arrived, opened
from tests.support.volunteers import LARGE, SMALL, on_duty


@pytest.fixture
def night(house):
    return opened(offers=[SMALL, LARGE])


@pytest.fixture
def marta(night):
    return arrived(night, "Marta", name="Marta Muñoz")


@pytest.fixture
def pau(night):
    return on_duty(night, "Pau")
