"""All that a night's screens are told, in one reading. It has nicknames, and no other name."""

from collections.abc import Collection
from datetime import datetime

from core.money import format_amount
from games.live.protocol.messages import milliseconds
from games.live.protocol.parts import ProgrammePart
from nights.models import Hosting, Night, NightProjector
from nights.scoring.standings import standings_of
from nights.show.big_wins import big_wins
from nights.show.felts import felts_of
from nights.show.finale import finale_of
from nights.show.playbill import edition_of

RANKED = 10


def programmes_for(tokens: Collection[str]) -> dict[str, ProgrammePart]:
    """By token, for those that have not been revoked."""
    links = NightProjector.objects.filter(token__in=tokens).select_related("night")
    return {link.token: programme_of(link.night) for link in links}


def programme_of(night: Night) -> ProgrammePart:
    standings = standings_of(night)  # after the night was read, so that final means final
    is_running = night.stage in Night.RUNNING
    return {
        "edition": edition_of(night),
        "stage": night.stage,
        "rank_by": night.rank_by,
        "opens_at": _moment(night.opens_at),
        "ends_at": _moment(night.ends_at),
        "announcement": Hosting.current().announcement,
        "guests": len(standings.arrivals),
        "ranking": [
            {"place": each.place or 0, "player": each.nickname, "score": format_amount(each.score)}
            for each in standings.placed[:RANKED]
        ],
        "big_wins": big_wins(night, standings) if is_running else [],
        "felts": felts_of(night) if is_running else [],
        "finale": finale_of(night, standings) if night.is_over else None,
    }


def _moment(moment: datetime | None) -> int | None:
    return milliseconds(moment) if moment else None
