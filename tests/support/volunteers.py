"""Volunteers at a night's desk, beside `tests.support.nights`."""

from django.test import Client

from accounts.login import PASSWORD_BACKEND
from nights.desk.volunteers import invite, take_up
from nights.models.nights import TopUpOffer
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
