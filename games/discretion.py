"""An error's text may quote a hidden card. From a sealed table, only its kind and place go on."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.sql import DATABASE_DOWN
from games.models import Table


class ConcealedFault(Exception):
    """Stands for another error, with its traceback and without its text or causes."""

    @classmethod
    def of(cls, error: Exception) -> "ConcealedFault":
        fault = cls(f"{type(error).__name__}, whose text may show a hidden card")
        fault.__suppress_context__ = True
        return fault.with_traceback(error.__traceback__)


def fit_for_the_log(error: Exception, table: Table) -> Exception:
    return ConcealedFault.of(error) if table.is_sealed else error


@contextmanager
def discreetly(table: Table) -> Iterator[None]:
    """Around work on a round whose errors would be shown: Django logs whatever a view raises."""
    try:
        yield
    except DATABASE_DOWN:
        raise
    except Exception as error:
        if table.is_sealed:
            raise ConcealedFault.of(error) from None
        raise
