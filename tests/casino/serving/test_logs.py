import logging
import sqlite3
from contextlib import closing

import psycopg
import pytest
from django.db import OperationalError

from casino.serving.logs import WithoutTraceback


def logged(cause):
    error = OperationalError(*cause.args)
    error.__cause__ = cause
    record = logging.makeLogRecord(
        {"name": "django.request", "msg": "It failed", "exc_info": (type(error), error, None)}
    )
    assert WithoutTraceback().filter(record)
    return record


def sqlite_error(*statements):
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.Error) as raised:
        database.executescript(";".join(statements))
    return raised.value


def test_an_outage_is_one_line_that_names_its_cause():
    record = logged(sqlite_error("PRAGMA max_page_count = 1", "CREATE TABLE bets (stake)"))
    assert record.getMessage() == "It failed (OperationalError: database or disk is full)"
    assert record.exc_info is None
    assert logged(psycopg.errors.AdminShutdown("terminating connection")).exc_info is None


def test_a_fault_in_the_code_keeps_its_traceback():
    assert logged(sqlite_error("SELECT no_such_column")).exc_info
    assert logged(psycopg.errors.DeadlockDetected("deadlock detected")).exc_info
