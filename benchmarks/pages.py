"""Time the report, the back office's front page and a statement, with a million transfers on file.

    python -m benchmarks.pages

It serves a temporary casino on loopback, and exits with 1 if a page's slowest load misses the aim.
"""

import argparse
import os
import platform
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

import django

from tests.support.server import Casino

AIM_MS = 300
LOADS = 20


class Page(NamedTuple):
    name: str
    path: str
    session: str


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--transfers", type=int, default=1_000_000)
    transfers = parser.parse_args().transfers
    with tempfile.TemporaryDirectory(prefix="casino-benchmark-") as folder:
        casino = casino_in(Path(folder))
        say(f"Putting {transfers:,} transfers on file. A million take some minutes.")
        from benchmarks.history import fill  # needs the apps loaded

        pages = pages_of(fill(transfers))
        try:
            return 0 if measure(casino.start(), pages) else 1
        finally:
            casino.close()


def casino_in(folder: Path) -> Casino:
    """Point this process, and the server, away from any real casino."""
    for name in [name for name in os.environ if name.startswith("CASINO_")]:
        del os.environ[name]
    os.environ["CASINO_DATA_DIR"] = str(folder / "data")
    os.environ["CASINO_TIME_ZONE"] = "UTC"
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    django.setup()
    return Casino(folder)


def pages_of(regular) -> list[Page]:
    from accounts.models import User
    from cashier.days import open_day
    from cashier.models import Transfer
    from games.models import Round

    staff = session_of(User.objects.create_superuser("manager"))
    player, transfers, today = session_of(regular.user), Transfer.objects, open_day()
    say(f"On file: {transfers.count():,} transfers and {Round.objects.count():,} rounds.")

    def report(name: str, first: int, last: int) -> Page:
        days = [today - timedelta(days=back) for back in (first, last)]
        name = f"{name} ({transfers.filter(day__range=days).count():,} transfers)"
        return Page(name, f"/reports/earnings/?from={days[0]}&to={days[1]}", staff)

    own = [f"{kind}:{regular.pk}" for kind in ("chips", "purse")]
    lines = (transfers.filter(source__in=own) | transfers.filter(target__in=own)).count()
    return [
        report("Report, a quiet day", 30, 30),
        report("Report, a busy closed day", 1, 1),
        report("Report, a busy open day", 0, 0),
        report("Report, 30 days", 29, 0),
        report("Report, 366 days", 365, 0),
        Page("Back office front page", "/admin/", staff),
        Page(f"Statement (over {lines:,} lines)", "/cashier/statement/", player),
        Page("Statement, far back", f"/cashier/statement/?before={transfers.count() // 2}", player),
    ]


def session_of(user) -> str:
    from django.test import Client

    from accounts.login import PASSWORD_BACKEND

    client = Client()
    client.force_login(user, PASSWORD_BACKEND)
    return client.cookies["sessionid"].value


def measure(casino: Casino, pages: list[Page]) -> bool:
    """Every load counts, the first after the server's start too."""
    load = f", load average {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    say(f"Python {platform.python_version()}, {os.cpu_count()} cores{load}, {LOADS} loads each.")
    sys.stdout.write(f"{'ms':50}{'first':>8}{'median':>8}{'slowest':>8}{'CPU':>8}\n")
    slowest = 0.0
    for page in pages:
        visitor = casino.visitor()
        visitor.http.cookies["sessionid"] = page.session
        worked = milliseconds_worked(casino)
        times = [milliseconds_to_load(visitor, page.path) for _ in range(LOADS)]
        worked = (milliseconds_worked(casino) - worked) / LOADS
        figures = (times[0], statistics.median(times), max(times), worked)
        sys.stdout.write(f"{page.name:50}{''.join(f'{each:8.0f}' for each in figures)}\n")
        slowest = max(slowest, *times)
    say(f"The aim of {AIM_MS} ms was {'met' if slowest < AIM_MS else 'MISSED'}.")
    return slowest < AIM_MS


def milliseconds_to_load(visitor, path: str) -> float:
    start = time.perf_counter()
    visitor.get(path).raise_for_status()  # a redirect to the login page fails too
    return (time.perf_counter() - start) * 1000


def milliseconds_worked(casino: Casino) -> float:
    """The server's processor time, which a busy machine distorts far less. Linux only."""
    if not (stat := Path(f"/proc/{casino.process.pid}/stat")).exists():
        return float("nan")
    user, system = stat.read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")


def say(message: str) -> None:
    sys.stderr.write(f"{message}\n")


if __name__ == "__main__":
    sys.exit(main())
