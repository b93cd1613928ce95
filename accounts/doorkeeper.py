"""Makes the door's rounds, and counts nobody idle for a time in which the casino was not there."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models.functions import Coalesce

from accounts import door
from accounts.models import DoorPolicy, Player
from core.steady_clock import LEEWAY, SteadyClock

LONGEST_PAUSE_SECONDS = 30  # between two rounds, which is half the shortest idle time


class Doorkeeper:
    def __init__(self) -> None:
        self._clock = SteadyClock()
        self._clock.read()  # the laptop may sleep before the first round
        self._seconds_steady = 0.0
        # Each is kept until a round has been committed.
        self._has_slept, self._may_be_set_back = False, True

    def make_rounds(self) -> None:
        with transaction.atomic():
            policy, reading = DoorPolicy.locked(), self._clock.read()
            self._has_slept |= reading.may_have_slept(LONGEST_PAUSE_SECONDS)
            self._may_be_set_back |= reading.jump < timedelta(0)
            self._seconds_steady = (
                0 if reading.jump else self._seconds_steady + reading.seconds_passed
            )
            present = Player.objects.present()
            if self._has_slept:
                present.filter(last_seen__lt=reading.now).update(last_seen=reading.now)
            # Only once every worker's keeper has read this clock, and so would see it put right.
            if self._seconds_steady > LONGEST_PAUSE_SECONDS:
                present.filter(last_seen__gt=reading.now + LEEWAY).update(last_seen=reading.now)
            if self._may_be_set_back:
                _bring_back_to(reading.now, policy)
            door.mark_the_crowd_seen()
            door.make_rounds(reading.now)
        self._has_slept = self._may_be_set_back = False


def _bring_back_to(now: datetime, policy: DoorPolicy) -> None:
    """Times from before the clock was put back, which would not be reached for as long again."""
    reminder = policy.next_reminder()
    Player.objects.filter(left_at__gt=now).update(left_at=now)
    Player.objects.filter(remind_at__gt=reminder).update(remind_at=reminder)
    # Early enough to take in what was played between the jump and this round.
    began = now - timedelta(seconds=LONGEST_PAUSE_SECONDS)
    visits = Player.objects.alias(counted=Coalesce("visit_counted_from", "visit_started_at"))
    visits.filter(counted__gt=now).update(visit_counted_from=began)
