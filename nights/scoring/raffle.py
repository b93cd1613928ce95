"""A night's raffle: its entries, drawing it once, and revealing its winners one by one."""

from typing import NamedTuple

from django.db import transaction

from accounts.audit_trail import Attribution
from core.refusals import Refusal, gettext_noop
from core.sql import Prepared
from games.engine.chance import METHOD_VERSION, Chance
from games.engine.game import Json
from nights.models import Night, Raffle
from nights.scoring import raffle_draw
from nights.scoring.standings import Placing, standings_of

LONGEST_SEED = 64

_OF_A_NIGHT = Prepared(lambda night: Raffle.objects.filter(night=night).select_related("night"))


class Entrant(NamedTuple):
    guest: Placing
    tickets: int


class RaffleWin(NamedTuple):
    prize: str
    winner: Placing


def raffle_of(night: Night) -> Raffle | None:
    """None before the night opens, and for one without raffle prizes."""
    return _OF_A_NIGHT.first(night=night.pk) if night.raffle_prizes else None


def entrants(night: Night) -> list[Entrant]:
    """In order of arrival. They are final once the night is over."""
    return [Entrant(each, tickets_for(each, night)) for each in standings_of(night).arrivals]


def tickets_for(guest: Placing, night: Night) -> int:
    return 1 + (guest.chips // night.chips_per_ticket if night.chips_per_ticket else 0)


@transaction.atomic
def draw(night: Night, seed: str, attribution: Attribution) -> bool:
    """Say whether it was this call that drew it. No winner is shown yet."""
    raffle = _locked(night)
    if raffle.is_drawn:
        return False
    if len(seed) > LONGEST_SEED or not seed.isprintable():
        message = gettext_noop("A seed is one line of at most %(most)s characters.")
        raise Refusal("invalid_message", message, most=LONGEST_SEED)
    raffle.seed = seed
    raffle.winners = winners_by_the_draw(raffle)
    raffle.save()
    attribution.record(gettext_noop("Drew a raffle"), night)
    return True


@transaction.atomic
def reveal(night: Night, up_to: int) -> bool:
    """Show that many winners in all, so that a tap sent twice shows one. Say if more now show."""
    raffle = _locked(night)
    if raffle.winners is None:
        raise Refusal("not_drawn", gettext_noop("The raffle has not been drawn yet."))
    if (revealed := min(up_to, len(raffle.winners))) <= raffle.revealed:
        return False
    raffle.revealed = revealed
    raffle.save()
    return True


def revealed_wins(raffle: Raffle) -> list[RaffleWin]:
    if not (shown := (raffle.winners or [])[: raffle.revealed]):
        return []
    guests = {each.ticket_id: each for each in standings_of(raffle.night).arrivals}
    return [
        RaffleWin(prize, guests[pk])
        for prize, pk in zip(raffle.night.raffle_prizes, shown, strict=False)
    ]


def record_of(raffle: Raffle) -> Json | None:
    """Only once all its winners have been revealed."""
    if not raffle.is_all_revealed:
        return None
    return {
        "version": METHOD_VERSION,
        "game": raffle_draw.GAME,
        "round": str(raffle),
        "commitment": raffle.commitment,
        "secret": raffle.secret,
        "seeds": _seeds(raffle),
        "entries": written_entries(raffle.night),
        "prizes": raffle.night.raffle_prizes,
        "winners": [each.winner.nickname for each in revealed_wins(raffle)],
    }


def pledge_of(raffle: Raffle) -> Json:
    """What a phone notes for its check. After the draw there is nothing left to pledge."""
    if raffle.is_drawn:
        return {"is_closed": True}
    night = raffle.night
    pledge = {"is_closed": night.is_over, "commitment": raffle.commitment}
    if night.is_over:
        pledge |= {"entries": written_entries(night), "prizes": night.raffle_prizes}
    return pledge


def written_entries(night: Night) -> list[Json]:
    return [{"player": each.guest.nickname, "tickets": each.tickets} for each in entrants(night)]


def winners_by_the_draw(raffle: Raffle) -> list[int]:
    """Their tickets' ids."""
    entered, prizes = entrants(raffle.night), raffle.night.raffle_prizes
    chance = Chance(bytes.fromhex(raffle.secret), str(raffle), _seeds(raffle))
    won = raffle_draw.draw([each.tickets for each in entered], len(prizes), chance)
    return [entered[at].guest.ticket_id for at in won]


def _seeds(raffle: Raffle) -> list[str]:
    return [raffle.seed] if raffle.seed else []


def _locked(night: Night) -> Raffle:
    night.lock()
    if not night.raffle_prizes:
        raise Refusal("no_raffle", gettext_noop("%(night)s has no raffle."), night=night.name)
    if not night.is_over:
        message = gettext_noop("The raffle can be drawn only once the night is over.")
        raise Refusal("not_over", message)
    return Raffle.objects.get(night=night)
