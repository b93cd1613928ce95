"""What can become of a database. Loaded with the settings, before any app."""

from enum import Enum
from pathlib import Path
from typing import NamedTuple

from django.db import OperationalError

from core.refusals import Phrase, gettext_noop


class Fault(Enum):
    GONE = gettext_noop("%(name)s has been removed or renamed.")
    REPLACED = gettext_noop("%(name)s has been replaced.")
    EMPTIED = gettext_noop("%(name)s has been emptied or cut short.")
    DAMAGED = gettext_noop("%(name)s is damaged.")
    LOST_EARLIER = gettext_noop(
        "The database was lost while the casino was running, so %(name)s cannot be trusted."
    )
    NO_ROWS = gettext_noop("The database %(name)s has been emptied.")
    DROPPED = gettext_noop("The database %(name)s is gone. First create it again, empty.")


class Loss(NamedTuple):
    fault: Fault
    name: Path | str

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.fault.value, {"name": self.name})


class DataLost(OperationalError):
    """To every writer it is an outage, in which nothing is acknowledged."""

    def __init__(self, loss: Loss) -> None:
        super().__init__(str(loss.phrase))
