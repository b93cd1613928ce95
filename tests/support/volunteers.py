"""Volunteers at a night's desk, beside `tests.support.nights`."""

import re
from html import unescape

from django.test import Client

from accounts.login import PASSWORD_BACKEND
from nights.desk.volunteers import invite, take_up
from nights.models.nights import TopUpOffer
from tests.support.forms import forms_on
from tests.support.nights import HOST

SMALL, LARGE = TopUpOffer("Small", 200_00, 5_00), TopUpOffer("Large", 1000_00, 20_00)


def on_duty(night, name, ticket=None):
    """A volunteer who has taken their invitation up."""
    volunteer = invite(night, name, HOST, ticket=ticket)
    take_up(volunteer, f"{name}'s phone")
    return volunteer


def phone_of(volunteer):
    client = Client()
    client.force_login(volunteer.user, PASSWORD_BACKEND)
    return client


def form_to(page, ending):
    """The page's one form whose address ends so."""
    own = [each for each in forms_on(page) if "once" in each.fields]
    (form,) = [each for each in own if each.action.endswith(ending)]
    return form


def words_on(page):
    return " ".join(unescape(re.sub("<.*?>", " ", page.text.partition("<main>")[2])).split())
