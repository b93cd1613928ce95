"""The kinds of file. The commands and the staff's page both go by these two lists."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from casino.files import night_lists
from casino.files.bets import bets_warning, export_bets
from casino.files.brent import BrentProposal, export_brent
from casino.files.earnings import EarningsProposal, export_earnings, unclosed_warning
from casino.files.exclusions import ExclusionsProposal, export_exclusions
from casino.files.floor import FloorProposal, export_floor_file
from casino.files.guests import GuestsProposal
from casino.files.night import NightFileProposal
from casino.files.night_format import export_night
from casino.files.proposal import Proposal
from casino.files.records import export_ledger, export_rounds


class Import(NamedTuple):
    title: StrOrPromise
    about: StrOrPromise
    permission: str
    propose: Callable[..., Proposal]  # from the content and the order of its dates
    of_a_night: bool = False  # then that is given too, as `night`


class Export(NamedTuple):
    title: StrOrPromise
    about: StrOrPromise
    permission: str
    lines: Callable[..., Iterator[str]]
    extension: str = "csv"
    media_type: str = "text/csv"
    warning: Callable[..., str | None] | None = None
    of_a_night: bool = False  # then both functions are given it, as `night`
    narrows: bool = False  # then they are given any `night` and `period` that were asked for


IMPORTS = {
    "exclusions": Import(
        _("Exclusions"),
        _(
            "Document numbers, with a name, a reason and a last day if you have them. "
            "They act at once. No exclusion is lifted or shortened."
        ),
        "accounts.add_exclusion",
        ExclusionsProposal,
    ),
    "brent": Import(
        _("Brent prices"),
        _("A date and a price in dollars for each day. Files from the EIA and FRED will do."),
        "cashier.add_brentprice",
        BrentProposal,
    ),
    "earnings": Import(
        _("Earnings"),
        _(
            "The date, commissions and earnings from bets of earlier days. "
            "They are history for the report, and can never be changed or removed."
        ),
        "cashier.add_closedday",
        EarningsProposal,
    ),
    "floor": Import(
        _("Floor"),
        _("House settings and tables, in TOML. Download the floor, edit it and bring it back."),
        "games.change_table",
        FloorProposal,
    ),
    "night": Import(
        _("Night file"),
        _("A night's settings, top-ups, raffle and tables, in TOML. It adds or updates by slug."),
        "nights.change_night",
        NightFileProposal,
    ),
    "guests": Import(
        _("Guest list"),
        _(
            "A name on each row, with chips, a date of birth and a document if you have them. "
            "Each row is a ticket, and an edited list adds only its new guests."
        ),
        "nights.change_night",
        GuestsProposal,
        of_a_night=True,
    ),
}

EXPORTS = {
    "exclusions": Export(
        _("Exclusions"),
        _("Holds names and whole document numbers."),
        "accounts.view_exclusion",
        export_exclusions,
    ),
    "brent": Export(
        _("Brent prices"), _("Every price on file."), "cashier.view_brentprice", export_brent
    ),
    "earnings": Export(
        _("Earnings"),
        _("Every day that has ended, closed or not yet."),
        "cashier.view_closedday",
        export_earnings,
        warning=unclosed_warning,
    ),
    "ledger": Export(
        _("Ledger"), _("Every movement of money."), "cashier.view_transfer", export_ledger
    ),
    "floor": Export(
        _("Floor"),
        _("The house settings and the tables."),
        "games.view_table",
        export_floor_file,
        "toml",
        "application/toml",
    ),
    "rounds": Export(
        _("Rounds"),
        _("The record of every finished round."),
        "games.view_round",
        export_rounds,
        "jsonl",
        "application/jsonl",
    ),
    "bets": Export(
        _("Bets"),
        _("Every decided bet, with its player’s nickname and what it was worth on average."),
        "games.view_round",
        export_bets,
        warning=bets_warning,
        narrows=True,
    ),
    "night": Export(
        _("Night file"),
        _("Its settings and tables, with the Wi-Fi password."),
        "nights.view_night",
        export_night,
        "toml",
        "application/toml",
        of_a_night=True,
    ),
    "tickets": Export(
        _("Tickets"),
        _("Holds names, and the codes that let guests in."),
        "nights.view_ticket",
        night_lists.export_tickets,
        of_a_night=True,
    ),
    "standings": Export(
        _("Standings"),
        _("Everyone who came, best first, with their names."),
        "nights.view_ticket",
        night_lists.export_standings,
        warning=night_lists.unfinished_warning,
        of_a_night=True,
    ),
    "donations": Export(
        _("Donations"),
        _("The top-ups that each volunteer gave, and what they took."),
        "nights.view_night",
        night_lists.export_donations,
        warning=night_lists.unfinished_warning,
        of_a_night=True,
    ),
    "raffle": Export(
        _("Raffle"),
        _("The winners who have been revealed, with their names."),
        "nights.view_ticket",
        night_lists.export_raffle,
        warning=night_lists.raffle_warning,
        of_a_night=True,
    ),
}
