import csv
import io
import json

import pytest
from asgiref.sync import async_to_sync
from django.test import AsyncClient

from accounts.models import Exclusion, StaffAction
from cashier.models import Transfer
from casino.files.kinds import EXPORTS
from tests.support.files import exported, imported
from tests.support.house import Worker, guest

pytestmark = pytest.mark.usefixtures("house")


def test_a_name_that_is_a_formula_is_disarmed_and_reads_back_unchanged():
    name = '=HYPERLINK("a", "b")'
    Exclusion.objects.create(document="01234567L", name=name, reason="cheat")
    text = exported("exclusions")
    assert next(csv.DictReader(io.StringIO(text)))["name"] == f"'{name}"
    Exclusion.objects.all().delete()
    imported("exclusions", text)
    assert Exclusion.objects.get().name == name


def test_the_ledger_has_every_transfer_in_order():
    guest("Ana", buys="100")
    rows = list(csv.DictReader(io.StringIO(exported("ledger"))))
    assert [int(row["id"]) for row in rows] == sorted(Transfer.objects.values_list("pk", flat=True))
    bought = next(row for row in rows if row["kind"] == "purchase")
    assert (bought["at"], bought["day"]) == ("2026-07-10T21:00:00+02:00", "2026-07-10")
    assert (bought["amount"], bought["target_balance"], bought["rate"]) == (
        "98.00",
        "98.00",
        "2.00",
    )


def test_only_finished_rounds_are_exported():
    wheel, ana = Worker("wheel"), guest("Ana")
    first = wheel.round
    wheel.do(ana, "bet", spot="red", stake="1")
    assert exported("rounds") == ""
    wheel.do(ana, "ready")
    assert json.loads(exported("rounds"))["round"] == first


@pytest.mark.parametrize("kind", [name for name in EXPORTS if not EXPORTS[name].of_a_night])
def test_a_download_is_what_the_command_writes(staff, kind):
    response = staff.get(f"/admin/files/export/{kind}/")
    assert response.getvalue().decode() == exported(kind)
    assert response["Content-Disposition"].startswith(f'attachment; filename="{kind}-2026-07-10.')
    assert StaffAction.objects.filter(action="Downloaded a file", subject=kind).exists()


def test_a_download_comes_in_chunks_under_asgi(staff, monkeypatch):
    monkeypatch.setattr("core.downloads.LINES_AT_ONCE", 1)
    client = AsyncClient()
    client.cookies = staff.cookies

    async def chunks():
        response = await client.get("/admin/files/export/ledger/")
        return [chunk.decode() async for chunk in response.streaming_content]

    assert async_to_sync(chunks)() == exported("ledger").splitlines(keepends=True)
