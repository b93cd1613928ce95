"""A night's tickets and results, which are exported and never imported."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from core.csv_writing import csv_lines
from core.money import as_decimal
from nights.models import Night
from nights.scoring import donations
from nights.scoring.raffle import raffle_of, revealed_wins
from nights.scoring.standings import standings_of


def export_tickets(night: Night) -> Iterator[str]:
    rows = (
        (each.name, each.code, as_decimal(each.starting_chips), each.nickname)
        for each in night.tickets.select_related("guest__player")
    )
    return csv_lines(("name", "code", "chips", "nickname"), rows)


def export_standings(night: Night) -> Iterator[str]:
    guests, names = standings_of(night).everyone, _names(night)
    rows = (
        (
            each.place,
            each.nickname,
            names[each.ticket_id],
            *map(as_decimal, (each.chips, each.given, each.net)),
        )
        for each in guests
    )
    return csv_lines(("place", "nickname", "name", "chips", "given", "net"), rows)


def export_donations(night: Night) -> Iterator[str]:
    rows = (
        (each.volunteer, each.top_ups, as_decimal(each.chips), as_decimal(each.donations))
        for each in donations.by_volunteer(night)
    )
    return csv_lines(("volunteer", "top_ups", "chips", "donations"), rows)


def export_raffle(night: Night) -> Iterator[str]:
    wins = revealed_wins(raffle) if (raffle := raffle_of(night)) else []
    names = _names(night)
    rows = ((prize, winner.nickname, names[winner.ticket_id]) for prize, winner in wins)
    return csv_lines(("prize", "nickname", "name"), rows)


def unfinished_warning(night: Night) -> str | None:
    if night.is_over:
        return None
    return _("%(night)s is not over, so these figures may still change.") % {"night": night.name}


def raffle_warning(night: Night) -> str | None:
    if not night.raffle_prizes:
        return _("%(night)s has no raffle.") % {"night": night.name}
    if not ((raffle := raffle_of(night)) and raffle.is_drawn):
        return _("The raffle has not been drawn yet.")
    return None if raffle.is_all_revealed else _("More winners are still to be revealed.")


def _names(night: Night) -> dict[int, str]:
    return dict(night.tickets.arrived().values_list("pk", "name"))
