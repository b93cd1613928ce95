from contextlib import nullcontext
from datetime import UTC, date, datetime

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.models import StaffAction
from cashier.models import Account
from core import sql
from core.sql import Prepared, change, is_stored, placeholder, store

NOON = datetime(2026, 7, 10, 12, tzinfo=UTC)


@pytest.fixture(autouse=True, params=["unwatched", "watched"])
def either_cursor(request, db):
    """Unwatched, SQLite's statements go past Django's cursor."""
    with CaptureQueriesContext(connection) if request.param == "watched" else nullcontext():
        yield


def accounts():
    return list(Account.objects.order_by("name").values_list("name", "balance", "play_day"))


def test_stored_rows_read_back_as_the_orm_would_have_saved_them():
    texts = ["100%s ?", "'; --", "ñ"]
    store(StaffAction(at=NOON, action=text, after={"said": text}) for text in texts)
    found = StaffAction.objects.filter(at=NOON).order_by("pk")
    assert list(found.values_list("action", "after", "staff")) == [
        (text, {"said": text}, None) for text in texts
    ]


def test_more_rows_than_a_statement_takes_are_all_stored_with_their_own_dates(monkeypatch):
    monkeypatch.setattr(sql, "ROWS_AT_ONCE", 2)
    first, second = date(2026, 7, 1), date(2026, 7, 2)
    days = [first, first, None, first, second]
    rows = [Account(name=f"a{at}", balance=at, play_day=day) for at, day in enumerate(days)]
    assert not any(map(is_stored, rows))
    store(rows)
    assert accounts() == [(f"a{at}", at, day) for at, day in enumerate(days)]
    assert all(map(is_stored, rows))


def test_a_row_with_a_known_key_replaces_and_adds_only_what_is_named():
    store([Account(name="a", balance=5, staked=5, paid=5)])
    again = Account(name="a", balance=2, staked=2, paid=2)
    store([again], key=["name"], replacing=["balance"], adding=["staked"])
    assert Account.objects.values_list("balance", "staked", "paid").get() == (2, 7, 5)


@pytest.mark.parametrize("names", ["", "a", "ac"])
def test_a_change_writes_only_the_fields_named_of_only_the_rows_given(names):
    store(Account(name=name, balance=1) for name in "abc")
    day = date(2026, 7, 1)
    change((Account(name=name, balance=9, play_day=day) for name in names), ["play_day"])
    assert accounts() == [(name, 1, day if name in names else None) for name in "abc"]


def test_the_databases_refusal_is_djangos_error():
    with pytest.raises(IntegrityError), transaction.atomic():
        store([Account(name="a", balance=-1)])


def test_nothing_runs_in_a_transaction_that_must_be_rolled_back():
    with transaction.atomic():
        transaction.set_rollback(True)
        with pytest.raises(transaction.TransactionManagementError):
            store([Account(name="a")])


def test_a_prepared_query_takes_any_number_of_values():
    store(StaffAction(at=NOON, action=name) for name in "abc")
    named = Prepared(
        lambda: (
            StaffAction.objects.filter(
                action__in=placeholder("names"), at__lte=placeholder("until")
            )
            .order_by("action")
            .values_list("action", "at")
        )
    )
    assert [*map(tuple, named.rows(names={"a", "c"}, until=NOON))] == [("a", NOON), ("c", NOON)]
    assert named.rows(names=["b"], until=NOON.replace(hour=11)) == []
    assert named.rows(names=[], until=NOON) == []


@pytest.mark.own_database
def test_no_column_of_a_round_lies_behind_its_long_record():
    with connection.cursor() as cursor:
        columns = connection.introspection.get_table_description(cursor, "games_round")
    assert columns[-1].name == "record"
