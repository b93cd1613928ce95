import pytest

from tests.support.desk import Desk


@pytest.fixture
def desk(house, clock, monkeypatch):
    return Desk(clock, monkeypatch)
