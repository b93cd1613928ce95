"""On PostgreSQL nobody waits for a lock, or sits on one, without end."""

import time

import psycopg
import pytest
from django.db import OperationalError, connection, connections, transaction

from casino.config import environment
from casino.config.postgres import base
from core.db_snapshot import read_snapshot
from core.sql import DATABASE_DOWN


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def database(url, django_db_blocker, monkeypatch):
    """A pooled connection as the casino makes it, but less patient."""
    monkeypatch.setenv("CASINO_DATABASE_URL", url)
    monkeypatch.setattr(base, "IDLE_SECONDS", 0.2)
    monkeypatch.setattr(base, "LOCK_SECONDS", 0.2)
    [settings] = connections.configure_settings({"default": environment.database()}).values()
    made, own = base.DatabaseWrapper(settings, "bounded"), connections["default"]
    connections["default"] = made
    with django_db_blocker.unblock():
        yield made
        made.close()
    made.close_pool()
    connections["default"] = own


def think():
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        time.sleep(0.5)
        cursor.execute("SELECT 1")


def test_a_wait_for_a_lock_ends_as_an_outage(database, url):
    with psycopg.connect(url) as holder, database.cursor() as cursor:
        holder.execute("SELECT pg_advisory_lock(1)")
        with pytest.raises(OperationalError, match="lock timeout"):
            cursor.execute("SELECT pg_advisory_lock(1)")


def test_a_transaction_that_stood_still_ends_as_an_outage(database):
    with pytest.raises(DATABASE_DOWN), transaction.atomic():
        think()


def test_an_audit_and_a_migration_may_take_their_time(database):
    with read_snapshot():
        think()
    database.prepare_database()
    with transaction.atomic():
        think()
    assert database.is_usable()
