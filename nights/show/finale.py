"""What the show tells once a night is over: who has won what, the raffle and the donations."""

from itertools import groupby

from core.money import format_amount
from games.live.protocol.messages import milliseconds
from games.live.protocol.parts import AwardPart, FinalePart, TombolaPart
from nights.models import Night, Raffle
from nights.scoring import donations
from nights.scoring.ceremony import is_honoured, podium_shown_at
from nights.scoring.raffle import entrants, raffle_of, revealed_wins
from nights.scoring.standings import NightStandings

MOST_ENTRIES = 600  # all who can be in the room. The results have any more.


def finale_of(night: Night, standings: NightStandings) -> FinalePart:
    assert night.ended_at
    raffle = raffle_of(night)
    return {
        "ended_at": milliseconds(night.ended_at),
        "awards": _awards(night, standings),
        "tombola": _tombola(night, raffle) if raffle else None,
        "donations": format_amount(donations.in_all(donations.by_volunteer(night)).donations),
    }


def _awards(night: Night, standings: NightStandings) -> list[AwardPart]:
    """The podium's places, and any further ones that have a prize."""
    awards: list[AwardPart] = []
    for place, sharing in groupby(standings.placed, lambda each: each.place or 0):
        if not is_honoured(night, place):
            break
        tied = list(sharing)
        awards.append(
            {
                "place": place,
                "nicknames": [each.nickname for each in tied],
                "score": format_amount(tied[0].score),
                "prize": night.prize_at(place),
                "shown_at": milliseconds(podium_shown_at(night, place)),
            }
        )
    return awards


def _tombola(night: Night, raffle: Raffle) -> TombolaPart:
    entered = entrants(night)
    return {
        "entries": [
            {"player": each.guest.nickname, "tickets": each.tickets}
            for each in entered[:MOST_ENTRIES]
        ],
        "tickets": sum(each.tickets for each in entered),
        "seed": raffle.seed if raffle.is_drawn else None,
        "prizes": night.raffle_prizes,
        "drawn": [each.winner.nickname for each in revealed_wins(raffle)],
        "done": raffle.is_all_revealed or not entered,
    }
