"""Nights with their tickets, desk and raffle, and what the host sets outside any night."""

from nights.models.desk import TopUp, Volunteer
from nights.models.hosting import LONGEST_ANNOUNCEMENT, Hosting, NightProjector, Projector
from nights.models.nights import Night, Overflow, TopUpOffer
from nights.models.raffles import Raffle
from nights.models.tickets import ReplacedCode, Ticket

__all__ = [
    "LONGEST_ANNOUNCEMENT",
    "Hosting",
    "Night",
    "NightProjector",
    "Overflow",
    "Projector",
    "Raffle",
    "ReplacedCode",
    "Ticket",
    "TopUp",
    "TopUpOffer",
    "Volunteer",
]
