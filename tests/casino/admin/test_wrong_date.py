"""A date that disagrees with the books is the first thing that the host is told."""

from datetime import timedelta
from io import StringIO

from django.contrib.auth.models import Group
from django.test import Client

from accounts.login import PASSWORD_BACKEND
from accounts.models import User
from casino.management.commands.serve import Command
from casino.report.wrong_date import date_warning
from tests.support.house import guest


def test_on_the_front_page_and_as_the_casino_opens(staff, clock):
    guest("Ana", buys="100")
    clock.shift(timedelta(days=10))
    porter, terminal = User.objects.create(username="porter", is_staff=True), StringIO()
    porter.groups.add(Group.objects.get(name="door"))
    (door := Client()).force_login(porter, PASSWORD_BACKEND)

    Command(stdout=StringIO(), stderr=terminal).announce("http://127.0.0.1:8000")

    assert date_warning() in terminal.getvalue()
    first, *_ = staff.get("/admin/").context["matters"]
    assert (first.words, first.url) == (date_warning(), "/reports/earnings/")
    assert door.get("/admin/").context["matters"] == []
