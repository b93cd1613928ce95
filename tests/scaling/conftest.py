import pytest

from tests.support.server import Casino


@pytest.fixture(scope="module")
def new_machine(tmp_path_factory):
    """Makes casinos that are not yet running, each with an empty data folder of its own."""
    made = []

    def make(database_url, redis_url):
        made.append(Casino(tmp_path_factory.mktemp("machine")))
        made[-1].env |= {"CASINO_DATABASE_URL": database_url, "CASINO_REDIS_URL": redis_url}
        return made[-1]

    yield make
    for each in made:
        each.close()
