"""When the podium's places are told. The show and the phones both go by it, so neither is ahead."""

from datetime import datetime, timedelta

from nights.models import Night

# From the night's end. The last round's result has its time on the wall first.
SECONDS_TO = {3: 10, 2: 15, 1: 22}


def podium_shown_at(night: Night, place: int) -> datetime:
    """Of a night that is over. The places below the podium are told with the first."""
    assert night.ended_at
    return night.ended_at + timedelta(seconds=SECONDS_TO.get(place, SECONDS_TO[1]))
