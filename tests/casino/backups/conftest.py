import pytest

from tests.support.backups import StoredCasino


@pytest.fixture(params=["sqlite", "postgresql"])
def vendor(request):
    return request.param


@pytest.fixture
def empty(request, tmp_path_factory):
    """Makes casinos that do not exist yet, on the database that is named."""
    made = []

    def make(vendor="sqlite"):
        url = request.getfixturevalue("postgres").new_database() if vendor != "sqlite" else None
        made.append(StoredCasino(tmp_path_factory.mktemp(vendor), url))
        return made[-1]

    yield make
    for each in made:
        each.close_in_good_order()
