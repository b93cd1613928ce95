import pytest

from nights.models import TopUpOffer
from tests.support.nights import arrived, opened


@pytest.fixture
def night(house):
    offers = [TopUpOffer("A small stack", 100_00, 5_00)._asdict()]
    prizes = {"prizes": ["A ham", "A cheese"], "raffle_prizes": ["A bicycle"]}
    return opened(top_ups=offers, minutes=60, accent="#7a1fa2", **prizes)


@pytest.fixture
def marta(night):
    return arrived(night, "Marta")
