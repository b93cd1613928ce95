import pytest

from core.db_snapshot import read_snapshot
from games.models import Table


@pytest.fixture
def outside_a_transaction(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        yield


def test_one_snapshot_may_be_read_inside_another(outside_a_transaction):
    with read_snapshot():
        with read_snapshot():
            inner = Table.objects.count()
        assert Table.objects.count() == inner
