"""The connections that a serving casino keeps, and its threads' turns at the write lock."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from casino.config import environment
from casino.config.sqlite import base
from casino.config.sqlite.turns import Turns
from casino.config.sqlite.watch import FileWatch
from casino.storage.databases import query_value
from tests.support.server import wait_until


@pytest.fixture
def connected(tmp_path, monkeypatch, django_db_blocker):
    monkeypatch.setenv("CASINO_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("CASINO_DATABASE_URL", raising=False)
    monkeypatch.setattr(base, "watch", watch := FileWatch())

    def connect():
        return base.DatabaseWrapper(connection.settings_dict | environment.database())

    with django_db_blocker.unblock():
        query_value(first := connect(), "CREATE TABLE bets AS SELECT 1 AS slip UNION SELECT 2")
        watch.begin(tmp_path / "casino.sqlite3")
        first.close()
        yield connect
        watch.end()
    assert not (tmp_path / "casino.sqlite3-wal").exists()  # no spare has been left open


def test_a_connection_is_used_again_without_its_half_read_view_of_the_data(connected):
    reader, writer = connected(), connected()
    half_read = reader.cursor()
    half_read.execute("SELECT slip FROM bets")
    half_read.fetchone()
    query_value(writer, "INSERT INTO bets VALUES (3)")
    used = reader.connection
    reader.close()
    later = connected()
    assert query_value(later, "SELECT count(*) FROM bets") == 3
    assert later.connection is used
    later.close()
    writer.close()


@pytest.mark.parametrize("statement", ["BEGIN IMMEDIATE", "SELECT * FROM nowhere"])
def test_one_in_a_transaction_or_with_an_error_behind_it_is_not_kept(connected, statement):
    troubled = connected()
    try:
        query_value(troubled, statement)
    except OperationalError:
        assert troubled.errors_occurred
    used = troubled.connection
    troubled.close()
    query_value(later := connected(), "INSERT INTO bets VALUES (3)")
    assert later.connection is not used
    later.close()


@pytest.mark.parametrize("ending", ["set_autocommit", "close"])
def test_a_transaction_gives_up_its_turn_however_it_ends(connected, ending):
    database = connected()
    database.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
    assert not base._turns.take(0)
    database.rollback()
    database.close() if ending == "close" else database.set_autocommit(True)
    assert base._turns.take(0)
    base._turns.end()
    database.close()


def test_turns_go_in_the_order_of_asking_but_for_one_who_goes_first():
    turns, served = Turns(), []

    def ask(name):
        assert turns.take(60, first=name == "writer")
        served.append(name)
        turns.end()

    assert turns.take(0)
    assert not turns.take(0.01)  # and one who has given up is not called
    with ThreadPoolExecutor(3) as pool:
        for count, name in enumerate(["door", "desk", "writer"], 1):
            pool.submit(ask, name)
            wait_until(lambda count=count: len(turns._waiting) == count)
        turns.end()
    assert served == ["writer", "door", "desk"]
    assert turns.take(0)
