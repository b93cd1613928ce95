import pytest

from tests.support.house import guest
from tests.support.standing import check_the_books, with_a_point


@pytest.fixture
def ana(house):
    return guest("Ana")


@pytest.fixture
def paused(ana, clock):
    """Ana has 76.00 in hand and 22.00 standing. Every test ends with the audit."""
    yield with_a_point("dice", clock, ana)
    check_the_books()


@pytest.fixture(params=["betting", "pause"])
def either(request, paused):
    if request.param == "betting":
        paused.go_on()
    return paused


@pytest.fixture(params=["betting, in two processes", "pause, after a restart"])
def dice(request, paused):
    if request.param.startswith("betting"):
        paused.share()
        paused.go_on()
    else:
        paused.restart()
    return paused
