"""The front page and an import's summary stay short, however many tables there are."""

import re

import pytest
from django.utils import timezone

from accounts.backoffice.reports import MOST_NAMED
from casino.admin.dashboard import TABLES_SHOWN
from casino.files.floor import FloorProposal
from games.models import Seat, Table
from tests.support.house import guest, set_floor
from tests.support.server import roulette


@pytest.fixture
def last(house):
    set_floor(*(roulette(f"extra-{number}") for number in range(50)))
    return Table.objects.last()


def test_the_busiest_tables_are_listed_and_the_rest_counted(staff, last):
    times = dict.fromkeys(["taken_at", "played_at", "attended_until"], timezone.now())
    Seat.objects.create(table=last, player=guest("Ana").player, **times)
    Table.objects.filter(slug__startswith="extra").update(fault="KeyError")
    page = staff.get("/admin/")
    tables, matters = page.context["tables"], page.context["matters"]
    assert (len(tables), tables[0]) == (TABLES_SHOWN, last)
    link, count = re.search(r'href="([^"]+)">(\d+) more open tables', page.text).groups()
    assert staff.get(link).context["cl"].result_count == int(count) + TABLES_SHOWN
    assert sum("has been halted" in each.words for each in matters) == 3
    assert "More halted tables: 47." in page.text


def test_an_import_names_some_tables_and_counts_the_rest(house):
    tables = (
        f'[[tables]]\nslug = "t{n}"\nname = "T"\ngame = "roulette"\nrules = "french"\n'
        for n in range(50)
    )
    summary = FloorProposal("".join(tables).encode()).summary(done=False)
    assert summary.startswith("Would set: t0, t1, ")
    assert summary.endswith(f" and {50 - MOST_NAMED} more.")
