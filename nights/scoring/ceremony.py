"""Which places are announced, and when: by the show and by a winner's phone alike."""

from datetime import datetime, timedelta

from nights.models import Night
from nights.scoring.standings import PODIUM_PLACES

# From the night's end. The last round's result has its time on the wall first.
SECONDS_TO = {3: 10, 2: 15, 1: 22}


def is_honoured(night: Night, place: int | None) -> bool:
    return place is not None and place <= max(PODIUM_PLACES, len(night.prizes))


def podium_shown_at(night: Night, place: int) -> datetime:
    """Of a night that is over. The places below the podium are told with the first."""
    assert night.ended_at
    return night.ended_at + timedelta(seconds=SECONDS_TO.get(place, SECONDS_TO[1]))
