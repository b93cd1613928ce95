"""Run a `casino` command in the test's own process and database."""

from io import StringIO
from typing import NamedTuple

from django.core.management import call_command

from casino.management.base import Failure


class Done(NamedTuple):
    status: int
    out: str
    err: str


def run(name, *arguments):
    out, err, status = StringIO(), StringIO(), 0
    try:
        call_command(name.replace("-", "_"), *map(str, arguments), stdout=out, stderr=err)
    except Failure as failure:
        status = 1
        err.write(str(failure))
    except SystemExit as stop:
        status = stop.code
    return Done(status, out.getvalue(), err.getvalue())
