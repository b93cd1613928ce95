import gc
import os
import random
import shutil
import signal
from contextlib import closing
from datetime import UTC, datetime
from functools import cache
from types import SimpleNamespace

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from accounts.login import PASSWORD_BACKEND
from accounts.models import User
from cashier.days import day_of
from cashier.models import CashierPolicy
from games.catalog import GAMES
from tests.games.cards.newcomers import NEWCOMERS
from tests.support.databases import DATABASE, ON_POSTGRES, follows_the_database
from tests.support.opening import open_or_copy_new_casino
from tests.support.server import Casino, link_static_files
from tests.support.services import Postgres, Redis

# A shell's background job ignores Ctrl-C, and so would every server that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_report_header():
    return f"database: {DATABASE}"


def pytest_collection_modifyitems(config, items):
    # The longest files start first, or with -n one process would be left to finish them alone.
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/faults/", "tests/simulation/")))
    if ON_POSTGRES:
        config.hook.pytest_deselected(items=[i for i in items if not follows_the_database(i)])
        items[:] = filter(follows_the_database, items)


def pytest_collection_finish():
    """Every module and test is loaded for good by now, and searching them for garbage is slow."""
    gc.freeze()
    gc.set_threshold(20_000)  # as in a running casino


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """Shared between tests: one that stops or kills its server makes its own."""
    with Postgres(tmp_path_factory.mktemp("postgres"), fsync="off") as server:
        yield server


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def database_server(request):
    """The server that this run keeps its casinos in, or None on SQLite."""
    return request.getfixturevalue("postgres") if ON_POSTGRES else None


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings, database_server):
    if database_server:
        connection.settings_dict |= {"HOST": "127.0.0.1", "PORT": database_server.port}


def true_time():
    """As other processes have it, whatever `clock` says here."""
    is_shifted = time_machine.escape_hatch.is_travelling()
    return (time_machine.escape_hatch.datetime.datetime if is_shifted else datetime).now(UTC)


@pytest.fixture(scope="session")
def new_casino(tmp_path_factory, database_server):
    """Makes casinos that are not yet running. Each is a copy of the first, to save time."""
    made = []

    @cache
    def opened_on(_day):  # or after the day turns, each copy would have one to close
        original = Casino(tmp_path_factory.mktemp("original"))
        if database_server:
            original.env["CASINO_DATABASE_URL"] = database_server.new_database()
        with closing(original):
            assert original.start().stop() == 0
        return original

    def make():
        original = opened_on(day_of(true_time(), CashierPolicy().day_starts))
        made.append(copy := Casino(tmp_path_factory.mktemp("casino")))
        data, without_static = original.folder / "data", shutil.ignore_patterns("static")
        shutil.copytree(data, copy.folder / "data", ignore=without_static)
        link_static_files(data, copy.folder / "data")
        if database_server:
            copy.env["CASINO_DATABASE_URL"] = database_server.new_database(original.database_url)
        return copy

    yield make
    for each in made:
        each.close()


@pytest.fixture
def casino(new_casino):
    """A casino of the test's own, to set up and `start`. It must log no error."""
    made = new_casino()
    yield made
    made.close_in_good_order()


@pytest.fixture(autouse=True)
def in_english():
    """A request by the test client leaves its language active."""
    yield
    translation.deactivate()


@pytest.fixture
def clock():
    """Stands still at nine on a summer evening in Madrid, until the test shifts it."""
    with time_machine.travel(datetime(2026, 7, 10, 19, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def house(db, clock, monkeypatch):
    """A new casino, in the test's own database. Its rounds' secrets are the same on every run."""
    seeded = SimpleNamespace(token_bytes=random.Random(1).randbytes)
    monkeypatch.setattr("games.live.dealing.dealer.secrets", seeded)
    open_or_copy_new_casino()


@pytest.fixture
def newcomers(monkeypatch):
    """Adds a game with random plays to the catalogue, and one without."""
    for name, game in NEWCOMERS.items():
        monkeypatch.setitem(GAMES, name, game)


@pytest.fixture
def staff(house):
    client = Client()
    client.force_login(User.objects.create_superuser("manager"), PASSWORD_BACKEND)
    return client
