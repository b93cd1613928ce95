"""Write many exclusions at once, all or nothing, while people play.

On SQLite every bet waits for a transaction to end. So the rows first go to a temporary table,
which takes no lock on the casino's database, and the transaction is a single statement.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from django.db import connection

from accounts.documents import exclusion_key
from accounts.names import search_key
from casino.files.exclusion_rows import Listed

_ROWS_AT_ONCE = 1000

_CREATE = """
    CREATE TEMPORARY TABLE staged_exclusion
    (document text, key text, name text, name_search text, reason text, until date)
"""
_STAGE = "INSERT INTO staged_exclusion VALUES {rows}"
_ROW = "(%s, %s, %s, %s, %s, %s)"
# The last condition holds even if staff have lengthened an exclusion since the file was read.
# Without `WHERE true`, SQLite takes `ON` for the start of a join.
_MERGE = """
    INSERT INTO accounts_exclusion AS present (document, key, name, name_search, reason, until)
    SELECT document, key, name, name_search, reason, until FROM staged_exclusion WHERE true
    ON CONFLICT (document) DO UPDATE
    SET name = excluded.name, name_search = excluded.name_search,
        reason = excluded.reason, until = excluded.until
    WHERE excluded.until IS NULL OR excluded.until >= present.until
"""
_DROP = "DROP TABLE staged_exclusion"


@contextmanager
def staged(exclusions: Sequence[Listed]) -> Iterator[Callable[[], object]]:
    """Gives the function that writes them. Enter it before the transaction that calls that."""
    in_order = sorted(exclusions, key=lambda each: each.document)  # quickest for the indexes
    with connection.cursor() as cursor:
        cursor.execute(_CREATE)
        try:
            for start in range(0, len(in_order), _ROWS_AT_ONCE):
                chunk = in_order[start : start + _ROWS_AT_ONCE]
                statement = _STAGE.format(rows=", ".join([_ROW] * len(chunk)))
                cursor.execute(statement, [value for each in chunk for value in _values(each)])
            yield lambda: cursor.execute(_MERGE)
        finally:
            cursor.execute(_DROP)


def _values(listed: Listed) -> tuple[str | None, ...]:
    until = listed.until.isoformat() if listed.until else None
    document, name = listed.document, listed.name
    return document, exclusion_key(document), name, search_key(name), listed.reason, until
