"""The door's rounds after an edit that may leave someone inside who is too young."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import ngettext

from accounts import door
from accounts.backoffice.reports import listed
from accounts.models import DoorPolicy


def make_rounds_and_tell(request: HttpRequest) -> None:
    policy = DoorPolicy.locked()
    young = door.too_young_to_stay(policy)
    door.make_rounds()
    if young:
        words = ngettext(
            "%(count)s player is under %(age)s, and has been checked out: %(names)s.",
            "%(count)s players are under %(age)s, and have been checked out: %(names)s.",
            len(young),
        )
        about = {"count": len(young), "age": policy.minimum_age, "names": listed(young)}
        messages.warning(request, words % about)
